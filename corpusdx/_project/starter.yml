# yaml-language-server: $schema=corpusdx.schema.json
# Paths are relative to this file. `corpusdx run` loads all that it names, builds, and writes the report.

convention: paper # or strict

corpora:
  # mine:
  #   paths: [data/mine]
  # bc5cdr:
  #   recipe: bc5cdr

bundles:
  # all-training: [mine/train, bc5cdr/train, bc5cdr/dev]

comparisons:
  # transfer:
  #   - {left: all-training, right: mine/test}

scopes:
  # variant:
  #   labels: [DNAMutation, ProteinMutation, SNP]

terminologies:
  # mesh:
