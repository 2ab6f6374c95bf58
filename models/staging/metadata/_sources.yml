sources:
  - name: raw_metadata
    description: Article metadata as each file or service gave it. `sql/schema` describes the columns.
    schema: raw
    tables:
      - name: article_records
        description: One row per record of an article, as a file or NCBI gave it.
      - name: article_headings
        description: One row per MeSH heading of an article's record.
      - name: journal_records
        description: One row per input and way in which it describes a journal.
      - name: journal_issns
        description: One row per ISSN of a journal's record.
      - name: journal_headings
        description: One row per MeSH heading that the NLM Catalog gives a journal.
      - name: topic_rules
        description: One row per anchor, exclusion or journal name of a topic.
