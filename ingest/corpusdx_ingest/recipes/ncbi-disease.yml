title: NCBI Disease
document_type: abstracts
licence: Public domain (United States Government Work)
citation: >-
  Doğan RI, Leaman R, Lu Z. NCBI disease corpus: a resource for disease name recognition and concept
  normalization. Journal of Biomedical Informatics 47, 1-10 (2014).
caveat: One abstract (PMID 8528200) stands twice in the published train split.
downloads:
  - https://www.ncbi.nlm.nih.gov/CBBresearch/Dogan/DISEASE/NCBItrainset_corpus.zip
  - https://www.ncbi.nlm.nih.gov/CBBresearch/Dogan/DISEASE/NCBIdevelopset_corpus.zip
  - https://www.ncbi.nlm.nih.gov/CBBresearch/Dogan/DISEASE/NCBItestset_corpus.zip
layouts:
  - files:
      train: [NCBItrainset_corpus.txt]
      dev: [NCBIdevelopset_corpus.txt]
      test: [NCBItestset_corpus.txt]
documents: 793
split_documents: {train: 593, dev: 100, test: 100}
annotations: 6892
split_annotations: {train: 5145, dev: 787, test: 960}
format: pubtator
id_type: pmid
label_map:
  CompositeMention: Disease
  DiseaseClass: Disease
  Modifier: Disease
  SpecificDisease: Disease
