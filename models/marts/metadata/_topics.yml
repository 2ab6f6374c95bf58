models:
  - name: article_headings
    description: One row per article of `articles` and MeSH heading of it. Empty until MeSH is loaded.
    data_tests:
      - grain: {arguments: {columns: [pmid, descriptor, heading]}}
      - shares: {arguments: {columns: [weight]}}
    columns:
      - &pmid
        name: pmid
        data_type: varchar
        description: The article's PubMed id.
      - &descriptor
        name: descriptor
        data_type: varchar
        description: The heading's identifier; NULL for a name that MeSH lacks.
      - &heading
        name: heading
        data_type: varchar
        description: The heading's name.
      - name: weight
        data_type: double
        description: 1/n for each of the article's n headings.

  - name: article_topics
    description: >-
      One row per article of `articles` and topic that it has weight in. Empty until MeSH is loaded.
    data_tests:
      - grain: {arguments: {columns: [pmid, topic]}}
      - shares: {arguments: {columns: [weight, heading_weight]}}
    columns:
      - *pmid
      - &topic
        name: topic
        data_type: varchar
        description: The topic, or `Unknown`.
      - name: weight
        data_type: double
        description: The topic's weight. An article's weights sum to 1.
      - &heading_weight
        name: heading_weight
        data_type: double
        description: The part of the weight that comes from the article's own headings, not from its journal.

  - name: document_topics
    description: One row per document and topic that it has weight in. Empty until MeSH is loaded.
    data_tests:
      - grain: {arguments: {columns: [document_key, topic]}}
      - shares: {arguments: {columns: [weight, heading_weight]}}
    columns:
      - name: document_key
        data_type: bigint
        description: The document's key.
      - name: corpus
        data_type: varchar
        description: The corpus.
      - name: split
        data_type: varchar
        description: The split.
      - name: document_id
        data_type: varchar
        description: The document's id in its file.
      - *topic
      - name: weight
        data_type: double
        description: The topic's weight. A document's weights sum to 1.
      - *heading_weight

  - name: topic_distribution
    description: One row per bundle and topic of its documents' articles. Empty until MeSH is loaded.
    data_tests:
      - grain: {arguments: {columns: [bundle, topic]}}
      - shares: {arguments: {columns: [share, known_share, heading_share]}}
    columns:
      - &bundle
        name: bundle
        data_type: varchar
        description: The bundle.
      - *topic
      - &share
        name: share
        data_type: double
        description: The topic's mean weight over all the bundle's documents.
      - &known_share
        name: known_share
        data_type: double
        description: Its share of the weight that finds a topic; NULL for `Unknown`.
      - name: heading_share
        data_type: double
        description: The part of `share` that comes from the articles' own headings, not from their journals.
      - &convention
        name: convention
        data_type: varchar
        description: The convention in force.

  - name: journal_topic_distribution
    description: One row per bundle and topic of its documents' journals. Empty until MeSH is loaded.
    data_tests:
      - grain: {arguments: {columns: [bundle, topic]}}
      - shares: {arguments: {columns: [share, known_share, heading_share]}}
    columns:
      - *bundle
      - *topic
      - *share
      - *known_share
      - name: heading_share
        data_type: double
        description: >-
          The part of `share` that comes from the journals' NLM Catalog headings, not from their names.
      - *convention

  - name: topic_headings
    description: >-
      One row per bundle, MeSH heading of its articles, and topic that the heading feeds or none. Empty until
      MeSH is loaded.
    data_tests:
      - grain: {arguments: {columns: [bundle, topic, descriptor, heading]}}
      - shares: {arguments: {columns: [share]}}
    columns:
      - *bundle
      - name: topic
        data_type: varchar
        description: The topic; NULL if the heading reaches none.
      - *descriptor
      - *heading
      - name: status
        data_type: varchar
        description: >-
          `placed`; `no_anchor` if no topic has an anchor above it; `not_in_mesh` if the loaded MeSH lacks it.
      - name: documents
        data_type: bigint
        description: The documents that have the heading.
      - name: share
        data_type: double
        description: The share of the bundle's weight that goes this way.
      - *convention

  - name: topic_rules
    description: One row per anchor, exclusion or journal name of a topic.
    data_tests:
      - grain: {arguments: {columns: [topic, rule_kind, value, descriptor]}}
    columns:
      - name: topic
        data_type: varchar
        description: The topic.
      - name: rule_kind
        data_type: varchar
        description: >-
          `anchor`, `exclusion` or `journal`.
      - name: value
        data_type: varchar
        description: The descriptor or journal name, as configured.
      - name: descriptor
        data_type: varchar
        description: The descriptor in the loaded MeSH. An anchor or exclusion with NULL here has no effect.
      - name: heading
        data_type: varchar
        description: That descriptor's name.
