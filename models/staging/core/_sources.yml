sources:
  - name: raw
    description: Corpora and settings as ingest stored them. `sql/schema` describes the columns.
    schema: raw
    tables:
      - name: corpora
        description: One row per corpus, with what its recipe or the user said of it.
      - name: splits
        description: One row per split of a corpus, an empty one too.
      - name: documents
        description: One row per document as its file gave it, with its text, ids, file and line.
      - name: passages
        description: One row per passage, as offsets into its document's text.
      - name: annotations
        description: One row per annotation, with the label and link that its file gave.
      - name: fragments
        description: One row per fragment of an annotation that has several.
      - name: link_identifiers
        description: One row per identifier of a link. Each shard that uses the link may repeat it.
      - name: label_rules
        description: One row per rule that renames, drops or keeps a label of a corpus.
      - name: inputs
        description: One row per loaded corpus, terminology or set of metadata.
      - name: input_files
        description: One row per file that was read, with its size and hash.
      - name: findings
        description: One row per problem found while reading.
      - name: pile_matches
        description: One row per pile of training text, test split and text of it that was sought there.
      - name: roles
        description: One row per split to which the project file gives a role.
      - name: bundle_members
        description: One row per corpus or split of a declared bundle.
      - name: comparisons
        description: One row per declared pair of bundles.
      - name: scopes
        description: One row per scope.
      - name: scope_filters
        description: One row per label, join kind or match type that a scope allows.
      - name: settings
        description: One row per single setting. Our models read each one through its own source, below.
      # Freshness is kept for each source, so a change of one setting leaves the others' readers fresh.
      - name: convention
        identifier: settings
        description: One row per single setting, read for the convention, `paper` or `strict`.
      - name: near_duplicate_threshold
        identifier: settings
        description: One row per single setting, read for the Jaccard index from which two texts are near-duplicates.
      - name: sample_size
        identifier: settings
        description: One row per single setting, read for the size of a sample.
      - name: sample_seed
        identifier: settings
        description: One row per single setting, read for the seed of the samples.
