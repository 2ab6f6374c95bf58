title: NLM-Chem
document_type: full-text articles
licence: Public domain (annotations)
citation: >-
  Islamaj R, Leaman R, Kim S, et al. NLM-Chem, a new resource for chemical entity recognition in PubMed full
  text literature. Scientific Data 8, 91 (2021).
caveat: Only annotations labelled Chemical count.
downloads:
  - https://ftp.ncbi.nlm.nih.gov/pub/lu/BC7-NLM-Chem-track/BC7T2-NLMChem-corpus_v2.BioC.xml.gz
layouts:
  - files:
      train: [BC7T2-NLMChem-corpus-train.BioC.xml]
      dev: [BC7T2-NLMChem-corpus-dev.BioC.xml]
      test: [BC7T2-NLMChem-corpus-test.BioC.xml]
  # The first release.
  - files:
      all: [ALL/*.xml]
    split_ids: {train: pmcids_train.txt, dev: pmcids_dev.txt, test: pmcids_test.txt}
documents: 150
split_documents: {train: 80, dev: 20, test: 50}
annotations: 38339
split_annotations: {train: 21218, dev: 5349, test: 11772}
format: bioc-xml
id_type: pmcid
keep_labels: [Chemical]
