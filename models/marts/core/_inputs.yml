models:
  - name: corpora
    description: One row per corpus.
    data_tests:
      - grain: {arguments: {columns: [corpus]}}
    columns:
      - &corpus
        name: corpus
        data_type: varchar
        description: The corpus.
      - name: title
        data_type: varchar
        description: Its published name.
      - name: recipe
        data_type: varchar
        description: The catalogue's recipe that loaded it, if any.
      - name: format
        data_type: varchar
        description: The format of its files.
      - name: document_type
        data_type: varchar
        description: What the documents are, such as abstracts, captions or sentences.
      - name: splits
        data_type: bigint
        description: Its splits.
      - name: licence
        data_type: varchar
        description: Its licence, where known.
      - name: citation
        data_type: varchar
        description: Whom to cite.
      - name: caveat
        data_type: varchar
        description: What to know before reading its figures.

  - name: bundles
    description: One row per bundle and split in it. Every corpus and every split is a bundle.
    data_tests:
      - grain: {arguments: {columns: [bundle, corpus, split]}}
    columns:
      - name: bundle
        data_type: varchar
        description: A corpus, a `corpus/split`, a fold's `corpus/rest-of-split`, or a declared bundle.
      - name: kind
        data_type: varchar
        description: '`corpus`, `split`, `rest` or `declared`.'
      - *corpus
      - &split
        name: split
        data_type: varchar
        description: The split; `all` in a corpus that has none.
      - name: split_order
        data_type: integer
        description: The split's place in its corpus, from 0, by role in the order train, dev, other, test.
      - name: role
        data_type: varchar
        description: What the split is for, `train`, `dev`, `test` or `other`, by the project file or by its name.
      - name: is_held_out
        data_type: boolean
        description: Whether systems are scored on the split. It is a test split, or stands in for a missing one.

  - name: comparisons
    description: One row per pair of bundles that is compared.
    data_tests:
      - grain: {arguments: {columns: [left_bundle, right_bundle]}}
    columns:
      - name: left_bundle
        data_type: varchar
        description: The bundle that is trained on.
      - name: right_bundle
        data_type: varchar
        description: The bundle that is tested on.
      - name: corpus
        data_type: varchar
        description: The corpus, if the pair is two of its splits, or a split and its rest.
      - name: suites
        data_type: varchar
        description: The suites that name the pair; `splits` and `folds` are the default ones.
      - name: is_headline
        data_type: boolean
        description: >-
          Whether it is its corpus's main pair: train against test, or against dev if there is no test.
          With folds, the rest against test, or against the first fold.

  - name: scopes
    description: One row per entity scope.
    data_tests:
      - grain: {arguments: {columns: [scope]}}
    columns:
      - &scope
        name: scope
        data_type: varchar
        description: The entity scope.
      - name: scope_order
        data_type: integer
        description: Its place in lists.
      - name: labels
        data_type: varchar
        description: The labels in it, in lower case; NULL for all.
      - name: join_kinds
        data_type: varchar
        description: The join kinds in it; NULL for all.
      - name: match_types
        data_type: varchar
        description: The match types in it; NULL for all.

  - name: scope_splits
    description: One row per scope and split.
    columns:
      - *scope
      - *corpus
      - *split
      - name: has_concepts
        data_type: boolean
        description: Whether figures of concepts apply. Not if the corpus links nothing in the scope, or the split nothing at all.

  - name: input_files
    description: One row per file that was read.
    columns:
      - &input_kind
        name: input_kind
        data_type: varchar
        description: '`corpus`, `terminology`, `metadata`, `system` or `pile`.'
      - &input_name
        name: input_name
        data_type: varchar
        description: The name under which the input was loaded.
      - name: split
        data_type: varchar
        description: The split that the whole file went to, if any.
      - &file
        name: file
        data_type: varchar
        description: The file.
      - name: format
        data_type: varchar
        description: What it was read as.
      - name: bytes
        data_type: bigint
        description: Its size.
      - name: sha256
        data_type: varchar
        description: Its SHA-256.

  - name: findings
    description: One row per problem found in an input.
    data_tests:
      - holds: {arguments: {condition: "severity in ('error', 'warning', 'info')"}}
    columns:
      - name: corpus
        data_type: varchar
        description: The corpus; NULL for a terminology or metadata.
      - name: split
        data_type: varchar
        description: The split, where the problem lies in one.
      - name: document_id
        data_type: varchar
        description: The document, where the problem lies in one.
      - name: kind
        data_type: varchar
        description: The kind of problem.
      - name: severity
        data_type: varchar
        description: >-
          `error` for a contradiction or a lost part, `warning` for a doubt or a repair, `info` for a choice
          that was made.
      - *file
      - name: line
        data_type: integer
        description: The line in that file.
      - name: message
        data_type: varchar
        description: What is wrong, and what was done about it.
      - *input_kind
      - *input_name
