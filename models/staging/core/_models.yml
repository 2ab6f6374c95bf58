models:
  - name: stg_documents
    description: One row per stored document, with whether it repeats an earlier one of its split.

  - name: stg_annotations
    description: One row per stored annotation, with its corpus's label rules applied.

  - name: stg_article_records
    description: One row per record of an article that is neither superseded nor deleted.
