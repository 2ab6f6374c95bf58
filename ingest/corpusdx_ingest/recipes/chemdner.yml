title: CHEMDNER
document_type: abstracts
licence: Not confirmed; see the BioCreative VII NLM-Chem track
citation: >-
  Krallinger M, Rabal O, Leitner F, et al. The CHEMDNER corpus of chemicals and drugs and its annotation
  principles. Journal of Cheminformatics 7 (Suppl 1), S2 (2015).
caveat: Mentions are not linked, so there are no figures on identifiers.
downloads:
  - https://ftp.ncbi.nlm.nih.gov/pub/lu/BC7-NLM-Chem-track/BC7T2-CHEMDNER-corpus_v2.BioC.xml.gz
layouts:
  - files:
      train: [BC7T2-CHEMDNER-corpus-training.BioC.xml]
      dev: [BC7T2-CHEMDNER-corpus-development.BioC.xml]
      test: [BC7T2-CHEMDNER-corpus-evaluation.BioC.xml]
documents: 10000
annotations: 84331
format: bioc-xml
id_type: pmid
drop_labels: [MeSH_Indexing_Chemical]
