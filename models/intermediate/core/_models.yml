models:
  - name: int_documents
    description: One row per document that the convention counts, with its tokens and words and without its text.

  - name: int_document_numbers
    description: >-
      One row per document whose id is a bare number. `number_kind` is `stated` (the user says that it is a PMID),
      `article_id`, `doubtful` (too small to be sure) or `row_number` (the corpus counts its documents).

  - name: int_link_spellings
    description: One row per link of the strict convention that is stored only with NIL parts.

  - name: int_link_identifiers
    description: One row per identifier of a link, as the convention spells the link.
    data_tests:
      - grain: {arguments: {columns: [link, identifier_index]}}

  - name: int_annotation_counts
    description: One row per split, label, mention, link and is_part.

  - name: int_scope_senses
    description: One row per scope and (label, link) pair that is in it.

  - name: int_mention_counts
    description: One row per bundle, scope, label, mention, link and is_part.

  - name: int_identifier_counts
    description: One row per bundle, scope and identifier.
    data_tests:
      - grain: {arguments: {columns: [bundle, scope, identifier]}}

  - name: int_bundle_scopes
    description: One row per bundle, member split and scope, with whether it has links, and concepts.

  - name: int_annotations
    description: One row per annotation that the convention and the label rules keep.

  - name: int_bundles
    description: One row per bundle and split in it.

  - name: int_comparisons
    description: One row per pair of bundles that is compared.

  # Leakage and the audit read these three, so they are built even without metadata or a terminology.
  - name: int_article_keys
    description: One row per record and per document, with the article that it is about.

  - name: int_identifier_concepts
    description: One row per terminology, identifier of the corpora, and live concept that it leads to.

  - name: int_identifier_resolution
    description: One row per bundle, scope, terminology and identifier, with what the identifier stands for.

  - name: int_label_variants
    description: One row per corpus and label that it more often writes in another letter case.
