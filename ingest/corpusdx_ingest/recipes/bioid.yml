title: BioID
document_type: figure captions
licence: Not confirmed; see the BioCreative VI Bio-ID track
citation: >-
  Arighi C, Hirschman L, Lemberger T, et al. Bio-ID track overview. Proceedings of the BioCreative VI
  Workshop (2017).
caveat: >-
  No test split: train and dev are two parts of the published training set. The files have no labels, so
  each follows from the prefix of the identifier.
downloads:
  - https://ftp.ncbi.nlm.nih.gov/pub/lu/BC6-BioID/BioIDtraining_2.tar.gz
  - https://ftp.ncbi.nlm.nih.gov/pub/lu/BC6-BioID/train_pmcids.txt
  - https://ftp.ncbi.nlm.nih.gov/pub/lu/BC6-BioID/holdout_pmcids.txt
layouts:
  - files:
      all: [caption_bioc/*.xml]
    split_ids: {train: train_pmcids.txt, dev: holdout_pmcids.txt}
documents: 13697
annotations: 102742
format: bioc-xml
split_by: pmcid
reader:
  identifier_infon: type
  offset_unit: bytes
  joiners: {"|": separate}
  label_by_prefix:
    CHEBI: chemical
    PubChem: chemical
    molecule: chemical
    NCBI gene: gene
    Uniprot: gene
    Corum: gene
    Rfam: gene
    gene: gene
    protein: gene
    CL: cell_type
    cell: cell_type
    CVCL: cell_line
    Uberon: anatomy
    subcellular: anatomy
    tissue: anatomy
    NCBI taxon: species
    organism: species
    GO: GO term
    BAO: bioassay
