title: CellLink
document_type: full-text passages
licence: Not confirmed; see Zenodo record 18090009
citation: >-
  Rotenberg N, Leaman R, Islamaj R, et al. Cell phenotypes in the biomedical literature: a systematic analysis
  and text mining corpus. bioRxiv, doi:10.64898/2026.02.11.705457 (2026).
caveat: No public test split.
downloads:
  - https://zenodo.org/api/records/18090009/files/data.zip/content
layouts:
  - files:
      train: [NLM-CellLink-corpus-train.xml]
      dev: [NLM-CellLink-corpus-val.xml]
documents: 2003
split_documents: {train: 1502, dev: 501}
annotations: 14731
split_annotations: {train: 11140, dev: 3591}
format: bioc-xml
reader:
  joiners: {";": separate, ",": related}
