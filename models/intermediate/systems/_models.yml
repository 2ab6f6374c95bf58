# The audit reads these two. They list their columns, so that without systems they can be made empty.
models:
  - name: int_system_objections
    description: One row per way in which at least two systems, and most of those that can judge, depart from the gold.
    columns:
      - {name: document_key, data_type: bigint}
      - {name: outcome, data_type: varchar}
      - {name: label, data_type: varchar}
      - {name: span_start, data_type: integer}
      - {name: span_end, data_type: integer}
      - {name: new_start, data_type: integer}
      - {name: new_end, data_type: integer}
      - {name: new_label, data_type: varchar}
      - {name: new_link, data_type: varchar}
      - {name: agreeing, data_type: bigint}
      - {name: systems, data_type: bigint}

  - name: int_judged_splits
    description: One row per split with a document on which at least two systems are scored.
    columns:
      - {name: corpus, data_type: varchar}
      - {name: split, data_type: varchar}
