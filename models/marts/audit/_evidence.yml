models:
  - name: evidence
    description: >-
      One row per bundle and scope: how much of it rests on a few strings, a few documents or a single
      use. Parts of composite mentions never count. An annotation linked to NIL counts, but not as a concept.
    data_tests:
      - grain: {arguments: {columns: [bundle, scope]}}
      - shares: {arguments: {columns: [top10_string_share, top10_document_share, seen_once_share]}}
    columns:
      - &bundle
        name: bundle
        data_type: varchar
        description: The bundle.
      - &scope
        name: scope
        data_type: varchar
        description: The entity scope.
      - name: documents
        data_type: bigint
        description: Its documents.
      - name: annotations
        data_type: bigint
        description: Its annotations in scope.
      - name: strings
        data_type: bigint
        description: Their distinct strings, without letter case and ASCII punctuation, as in `novelty`.
      - name: top10_string_share
        data_type: double
        description: The share of the annotations that the ten commonest strings carry.
      - name: top10_document_share
        data_type: double
        description: The share of the annotations in the ten documents that have most.
      - name: concepts
        data_type: bigint
        description: Distinct identifiers other than NIL. NULL without links.
      - name: concepts_seen_once
        data_type: bigint
        description: Those that only one annotation points to.
      - name: seen_once_share
        data_type: double
        description: Their share of the concepts.
      - &convention
        name: convention
        data_type: varchar
        description: The convention in force, `paper` or `strict`.

  - name: concept_growth
    description: >-
      One row per bundle, scope and number of documents, in up to 20 steps: the distinct concepts in so
      many documents, taken in a seeded order. A scope without concepts has no rows.
    data_tests:
      - grain: {arguments: {columns: [bundle, scope, documents]}}
    columns:
      - *bundle
      - *scope
      - name: documents
        data_type: bigint
        description: How many documents are taken. The last row has them all.
      - name: concepts
        data_type: bigint
        description: Their distinct identifiers other than NIL, parts of composite mentions aside.
      - *convention
