title: AnatEM
document_type: abstracts and full-text extracts
licence: CC BY-SA 3.0 (annotations)
citation: >-
  Pyysalo S, Ananiadou S. Anatomical entity mention recognition at literature scale.
  Bioinformatics 30, 868-875 (2014).
downloads:
  - https://github.com/openbiocorpora/anatem/archive/refs/heads/master.zip
layouts:
  - files:
      train: [original-data/standoff/train/*.ann]
      dev: [original-data/standoff/devel/*.ann]
      test: [original-data/standoff/test/*.ann]
    texts: [original-data/standoff/*/*.txt]
  - files:
      train: [train/PM*.ann]
      dev: [devel/PM*.ann]
      test: [test/PM*.ann]
    texts: [PM*.txt]
documents: 1212
split_documents: {train: 606, dev: 202, test: 404}
annotations: 13701
split_annotations: {train: 6946, dev: 2139, test: 4616}
format: brat
