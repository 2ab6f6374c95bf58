models:
  - name: int_concept_uses
    description: One row per bundle, scope, terminology and concept used.
  - name: int_branch_uses
    description: One row per bundle, scope, terminology, branch and concept used.
  - name: int_terminology_cells
    description: One row per bundle, scope and terminology that some identifier leads to.
