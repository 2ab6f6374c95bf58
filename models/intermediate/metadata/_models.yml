models:
  - name: int_journal_keys
    description: One row per description of a journal, with the journal that it stands for.

  - name: int_articles
    description: One row per article that anything is known of.

  - name: int_document_articles
    description: One row per document, with its article, year and journal.

  - name: int_bundle_articles
    description: One row per bundle and document in it.

  - name: int_descriptors
    description: One row per descriptor of the newest MeSH.

  - name: int_topic_rules
    description: One row per rule of a topic, with its descriptor.

  - name: int_descriptor_topics
    description: One row per descriptor and topic that it feeds.

  - name: int_headings
    description: One row per article or journal and MeSH heading of it.

  - name: int_journal_topics
    description: One row per journal and topic.

  - name: int_topic_weights
    description: One row per article, journal and topic.
