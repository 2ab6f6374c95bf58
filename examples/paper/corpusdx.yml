# The study of Leaman, Islamaj and Lu (2026), "What Do Biomedical NER and Entity Linking Benchmarks Measure?".
#
#     corpusdx run --project examples/paper
#
# This downloads nine corpora and four terminologies, and asks NCBI for the articles' metadata.
# To read a copy that you already have, give a corpus `from: PATH`, or a terminology `paths: [PATH]`.

convention: paper

corpora:
  anatem: {}
  bc5cdr: {}
  bioid: {}
  celllink: {}
  chemdner: {}
  craft: {}
  jnlpba: {}
  ncbi-disease: {}
  nlm-chem: {}

comparisons:
  # Dev stands in for a test split that is not public.
  headline:
    - {left: anatem/train, right: anatem/test}
    - {left: bc5cdr/train, right: bc5cdr/test}
    - {left: bioid/train, right: bioid/dev}
    - {left: celllink/train, right: celllink/dev}
    - {left: chemdner/train, right: chemdner/test}
    - {left: craft/train, right: craft/test}
    - {left: jnlpba/train, right: jnlpba/test}
    - {left: ncbi-disease/train, right: ncbi-disease/test}
    - {left: nlm-chem/train, right: nlm-chem/test}

terminologies:
  mesh: {year: 2026}
  # The current releases, which may be later than the paper's.
  chebi: {}
  cl: {}
  mondo: {}

metadata:
  fetch: true
