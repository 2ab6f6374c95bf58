models:
  - name: terminologies
    description: One row per loaded terminology.
    data_tests:
      - grain: {arguments: {columns: [terminology]}}
    columns:
      - name: terminology
        data_type: varchar
        description: The name that the terminology was loaded under.
      - name: kind
        data_type: varchar
        description: >-
          `mesh` or `ontology`.
      - name: prefix
        data_type: varchar
        description: The prefix of the identifiers that it serves.
      - name: release
        data_type: varchar
        description: The version or date that its files state, else the start of their SHA-256.
      - name: released
        data_type: varchar
        description: The release's date or year, where the files state one.
      - name: is_latest
        data_type: boolean
        description: Whether it is the last of those with its prefix, by `released` and then by name.
      - name: concepts
        data_type: bigint
        description: Its concepts, the obsolete ones included.
      - name: obsolete_concepts
        data_type: bigint
        description: Its obsolete concepts.
      - name: alternative_identifiers
        data_type: bigint
        description: Merged identifiers that lead to a live concept.
      - name: cross_references
        data_type: bigint
        description: Identifiers of other vocabularies that lead to a live concept.
      - name: branches
        data_type: bigint
        description: Its branches.
      - name: anchor_source
        data_type: varchar
        description: >-
          Where the branches come from: MeSH's `tree`, the `project` file, the `default` anchors, or
          `automatic` ones.

  - name: concepts
    description: One row per terminology and concept.
    columns:
      - name: terminology
        data_type: varchar
        description: The name that the terminology was loaded under.
      - name: identifier
        data_type: varchar
        description: The concept's identifier.
      - name: name
        data_type: varchar
        description: Its name, if it has one.
      - name: concept_type
        data_type: varchar
        description: >-
          `descriptor` or `supplementary` in MeSH, else `term`.
      - name: depth
        data_type: integer
        description: >-
          1 for a root, else one more than that of the shallowest parent; for a supplementary record, that of
          its shallowest descriptor. NULL outside the hierarchy, and for imported terms, which do not count.
      - name: is_obsolete
        data_type: boolean
        description: Whether it is obsolete.
      - name: placement
        data_type: varchar
        description: A descriptor's tree numbers, else the concept's parents, joined by `|`.
      - name: mesh_categories
        data_type: varchar
        description: The letters of the MeSH categories that the concept lies in, such as `CF`.

  - name: concept_branches
    description: One row per terminology, live concept and branch that it has weight in.
    columns:
      - name: terminology
        data_type: varchar
        description: The name that the terminology was loaded under.
      - name: identifier
        data_type: varchar
        description: The concept's identifier.
      - name: branch
        data_type: varchar
        description: The first three characters of a MeSH tree number, or an anchor's identifier.
      - name: branch_name
        data_type: varchar
        description: The branch's name.
      - name: weight
        data_type: double
        description: The concept's weight in the branch. A concept's weights sum to 1.
      - name: mesh_category
        data_type: varchar
        description: The branch's MeSH category; NULL in an ontology.
      - name: category_weight
        data_type: double
        description: The weight in a scope that is held to `mesh_category`. These sum to 1 in each category.

  - name: concept_parents
    description: One row per terminology, live concept and live parent.
    columns:
      - name: terminology
        data_type: varchar
        description: The name that the terminology was loaded under.
      - name: identifier
        data_type: varchar
        description: The concept's identifier.
      - name: parent
        data_type: varchar
        description: >-
          An `is_a` parent, a descriptor one step up the MeSH tree, or a supplementary record's descriptor.

  - name: concept_synonyms
    description: One row per terminology, concept and other name of it.
    columns:
      - name: terminology
        data_type: varchar
        description: The name that the terminology was loaded under.
      - name: identifier
        data_type: varchar
        description: The concept's identifier.
      - name: synonym
        data_type: varchar
        description: A synonym of any kind, or a MeSH entry term.
