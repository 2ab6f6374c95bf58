sources:
  - name: raw_systems
    description: Systems' predictions, placed in the texts of the gold. `sql/schema` describes the columns.
    schema: raw
    tables:
      - name: system_runs
        description: One row per run of a system on a bundle.
      - name: system_documents
        description: One row per run and gold document that it is scored on.
      - name: predictions
        description: One row per prediction and gold document that it is about.
      - name: predicted_links
        description: One row per run and identifier of a predicted link or candidate.
      - name: predicted_candidates
        description: One row per prediction and place in its ranked list.
