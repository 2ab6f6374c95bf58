models:
  - name: mention_ambiguity
    description: 'One row per bundle, scope and mention: how many senses it has.'
    data_tests:
      - shares: {arguments: {columns: [dominant_share]}}
    columns:
      - &bundle
        name: bundle
        data_type: varchar
        description: A corpus, a `corpus/split` or a declared bundle.
      - &scope
        name: scope
        data_type: varchar
        description: The entity scope.
      - &mention
        name: mention
        data_type: varchar
        description: The annotation's text, letter case kept and outer spaces cut.
      - name: senses
        data_type: bigint
        description: Its distinct (label, link) pairs.
      - &annotations
        name: annotations
        data_type: bigint
        description: Its annotations.
      - name: dominant_share
        data_type: double
        description: The share of them that have its commonest sense.
      - &convention
        name: convention
        data_type: varchar
        description: The convention in force, `paper` or `strict`.

  - name: link_variation
    description: 'One row per bundle, scope, label and link: how many mentions stand for it.'
    data_tests:
      - holds: {arguments: {condition: "mentions between 1 and annotations"}}
    columns:
      - *bundle
      - *scope
      - &label
        name: label
        data_type: varchar
        description: The label, after any renaming.
      - name: link
        data_type: varchar
        description: The link.
      - name: mentions
        data_type: bigint
        description: Its distinct mentions.
      - *annotations
      - *convention

  - name: mention_senses
    description: >-
      One row per bundle, scope, mention, label and link: the senses that ambiguity and variation count.
    columns:
      - *bundle
      - *scope
      - *mention
      - *label
      - name: link
        data_type: varchar
        description: All that the annotation points to, in canonical spelling; NULL if it is not linked.
      - name: annotations
        data_type: bigint
        description: Annotations with this mention, label and link.
      - *convention
