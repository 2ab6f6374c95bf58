title: JNLPBA
document_type: abstracts
licence: CC BY 3.0 (annotations)
citation: >-
  Kim JD, Ohta T, Tsuruoka Y, Tateisi Y, Collier N. Introduction to the bio-entity recognition task at
  JNLPBA. Proceedings of NLPBA/BioNLP (2004).
caveat: As published, it has no dev split, and ten documents stand in both train and test.
downloads:
  - https://github.com/spyysalo/jnlpba/archive/refs/heads/master.zip
layouts:
  - files:
      train: [standoff/train/*.ann]
      test: [standoff/test/*.ann]
    texts: [standoff/*/*.txt]
    id_map: MUID-PMID-map.txt
documents: 2404
split_documents: {train: 2000, test: 404}
annotations: 59963
split_annotations: {train: 51301, test: 8662}
format: brat
id_map_columns: [document_id, pmid]
