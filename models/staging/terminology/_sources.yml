sources:
  - name: raw_terminology
    description: Terminologies, flattened at ingest. `sql/schema` describes the columns.
    schema: raw
    tables:
      - name: terminologies
        description: One row per loaded terminology, with its release and totals.
      - name: concepts
        description: One row per concept of a terminology, obsolete ones too.
      - name: tree_numbers
        description: One row per tree number of a MeSH descriptor.
      - name: concept_parents
        description: One row per parent of a live term, or mapped descriptor of a supplementary record.
      - name: concept_synonyms
        description: One row per other name of a concept, as often as the file gives it.
      - name: concept_redirects
        description: One row per alternative, replaced, obsolete or foreign identifier, and concept it leads to.
      - name: concept_branches
        description: One row per live concept and branch that it has weight in.
      - name: concept_depths
        description: One row per live concept and depth.
      - name: branches
        description: One row per branch of a terminology, with the summed weights of its concepts.
      - name: terminology_depths
        description: One row per depth, for a whole terminology and for each MeSH category.
      - name: scope_categories
        description: One row per scope that names a MeSH category.
