title: BC5CDR
document_type: abstracts
licence: Public domain (United States Government Work)
citation: >-
  Li J, Sun Y, Johnson RJ, et al. BioCreative V CDR task corpus: a resource for chemical disease relation
  extraction. Database, baw068 (2016).
downloads:
  - https://ftp.ncbi.nlm.nih.gov/pub/lu/BC5CDR/CDR_Data.zip
layouts:
  - files:
      train: [CDR_TrainingSet.BioC.xml]
      dev: [CDR_DevelopmentSet.BioC.xml]
      test: [CDR_TestSet.BioC.xml]
documents: 1500
split_documents: {train: 500, dev: 500, test: 500}
annotations: 29271
split_annotations: {train: 9570, dev: 9773, test: 9928}
format: bioc-xml
id_type: pmid
