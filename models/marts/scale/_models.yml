models:
  - name: corpus_summary
    description: 'One row per bundle and scope: its size, density, ambiguity and variation.'
    data_tests:
      - grain: {arguments: {columns: [bundle, scope]}}
      - holds: {arguments: {condition: "mentions <= annotations and ambiguity >= 1 and variation >= 1"}}
    columns:
      - &bundle
        name: bundle
        data_type: varchar
        description: A corpus, a `corpus/split` or a declared bundle.
      - &scope
        name: scope
        data_type: varchar
        description: The entity scope.
      - name: document_type
        data_type: varchar
        description: What the documents are, such as abstracts, captions or sentences.
      - name: identifier_resources
        data_type: varchar
        description: The prefixes of its identifiers.
      - name: documents
        data_type: bigint
        description: Documents, with or without annotations in scope.
      - name: passages
        data_type: bigint
        description: Passages.
      - name: sentences
        data_type: bigint
        description: Sentences, only where the files mark them in every document.
      - name: tokens
        data_type: bigint
        description: Runs of letters and digits in the text; under `strict`, words.
      - name: labels
        data_type: bigint
        description: Distinct labels.
      - name: label_entropy
        data_type: double
        description: The entropy of the labels' shares, in bits.
      - name: annotations
        data_type: bigint
        description: Annotations.
      - name: mentions
        data_type: bigint
        description: Distinct mentions, letter case kept.
      - name: identifiers
        data_type: bigint
        description: Distinct identifiers; NULL without links.
      - name: annotations_per_document
        data_type: double
        description: Mean annotations in a document.
      - name: mentions_per_document
        data_type: double
        description: Mean distinct mentions in a document.
      - name: identifiers_per_document
        data_type: double
        description: Mean distinct identifiers in a document; NULL without links.
      - name: ambiguity
        data_type: double
        description: Mean distinct (label, link) pairs of a mention; without links, its labels.
      - name: variation
        data_type: double
        description: Mean distinct mentions of a (label, link) pair; NULL without links.
      - &convention
        name: convention
        data_type: varchar
        description: The convention in force, `paper` or `strict`.

  - name: distributions
    description: 'One row per bundle, scope and measure: its statistics.'
    data_tests:
      - grain: {arguments: {columns: [bundle, scope, measure]}}
      - holds: {arguments: {condition: "min >= 0 and median between min and max and stdev >= 0"}}
    columns:
      - *bundle
      - *scope
      - &measure
        name: measure
        data_type: varchar
        description: >-
          `annotations_per_document`, `annotations_per_1000_tokens`, `mentions_per_document`,
          `identifiers_per_document`, `mention_length`, `identifier_redundancy`, `ambiguity` or `variation`.
      - name: n
        data_type: bigint
        description: The units measured; NULL if the measure needs links and there are none.
      - name: mean
        data_type: double
        description: The mean.
      - name: stdev
        data_type: double
        description: The sample standard deviation; NULL for fewer than two units.
      - name: min
        data_type: double
        description: The minimum.
      - name: median
        data_type: double
        description: The median.
      - name: max
        data_type: double
        description: The maximum.
      - *convention

  - name: histograms
    description: 'One row per bundle, scope, measure and value: the rows behind `distributions`.'
    data_tests:
      - grain: {arguments: {columns: [bundle, scope, measure, value]}}
    columns:
      - *bundle
      - *scope
      - *measure
      - name: value
        data_type: double
        description: A value of the measure.
      - name: n
        data_type: bigint
        description: The units that have it.
      - *convention

  - name: label_distribution
    description: One row per bundle, scope and label.
    data_tests:
      - grain: {arguments: {columns: [bundle, scope, label]}}
      - shares: {arguments: {columns: [share]}}
    columns:
      - *bundle
      - *scope
      - name: label
        data_type: varchar
        description: The label, after any renaming.
      - name: annotations
        data_type: bigint
        description: Annotations with the label.
      - name: mentions
        data_type: bigint
        description: Their distinct mentions.
      - name: share
        data_type: double
        description: Their share of the annotations in scope.
      - *convention

  - name: identifier_distribution
    description: One row per bundle, scope, facet of an identifier and value of that facet.
    data_tests:
      - grain: {arguments: {columns: [bundle, scope, facet, value]}}
      - shares: {arguments: {columns: [share]}}
    columns:
      - *bundle
      - *scope
      - name: facet
        data_type: varchar
        description: '`resource`, `match_type` or `join_kind`.'
      - name: value
        data_type: varchar
        description: The facet's value. NIL has the resource and match type `NIL`.
      - name: identifiers
        data_type: bigint
        description: Distinct identifiers with that value.
      - name: uses
        data_type: bigint
        description: How often they are used.
      - name: share
        data_type: double
        description: Their share of all uses of identifiers in scope.
      - *convention
