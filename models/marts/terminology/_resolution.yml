models:
  - name: identifier_resolution
    description: One row per bundle, scope, terminology and identifier with its prefix.
    data_tests:
      - grain: {arguments: {columns: [bundle, scope, terminology, identifier]}}
    columns:
      - name: bundle
        data_type: varchar
        description: The bundle.
      - name: scope
        data_type: varchar
        description: The entity scope.
      - name: terminology
        data_type: varchar
        description: The name that the terminology was loaded under.
      - name: release
        data_type: varchar
        description: The terminology's release.
      - name: identifier
        data_type: varchar
        description: The corpus's identifier in canonical spelling, before it is resolved.
      - name: status
        data_type: varchar
        description: >-
          `current`, `alternative` (merged into another), `replaced` (obsolete, with a live successor),
          `obsolete` (without one) or `unknown`.
      - name: concept
        data_type: varchar
        description: The live concept that it resolves to; of several, the first by identifier.
      - name: concepts
        data_type: bigint
        description: How many live concepts it resolves to. They share its weight.
      - name: name
        data_type: varchar
        description: The name of `concept`, else that of the obsolete term.
      - name: depth
        data_type: integer
        description: The depth of `concept`.
      - name: mesh_categories
        data_type: varchar
        description: The letters of the MeSH categories that the concept lies in, such as `CF`.
      - name: is_in_category
        data_type: boolean
        description: Whether the concept lies in the scope's MeSH category; NULL if either has none.
      - name: uses
        data_type: bigint
        description: How often the identifier is used.
      - name: convention
        data_type: varchar
        description: The convention in force, `paper` or `strict`.

  - name: resolution_summary
    description: One row per bundle, scope, terminology and status, with zeros.
    data_tests:
      - grain: {arguments: {columns: [bundle, scope, terminology, status]}}
      - shares: {arguments: {columns: [share]}}
    columns:
      - name: bundle
        data_type: varchar
        description: The bundle.
      - name: scope
        data_type: varchar
        description: The entity scope.
      - name: terminology
        data_type: varchar
        description: The name that the terminology was loaded under.
      - name: release
        data_type: varchar
        description: The terminology's release.
      - name: status
        data_type: varchar
        description: As in `identifier_resolution`, which has the rows behind each count.
      - name: identifiers
        data_type: bigint
        description: Distinct identifiers with this status.
      - name: uses
        data_type: bigint
        description: Their uses.
      - name: share
        data_type: double
        description: Their share of all uses of identifiers with the terminology's prefix.
      - name: convention
        data_type: varchar
        description: The convention in force, `paper` or `strict`.

  - name: identifier_mappings
    description: >-
      One row per bundle, scope, ontology, identifier and concept that it maps to, in the scopes where the
      ontology's cross-references reach some corpus. These are the rows behind `mapped_coverage`.
    data_tests:
      - grain: {arguments: {columns: [bundle, scope, terminology, identifier, concept]}}
      - shares: {arguments: {columns: [weight]}}
    columns:
      - name: bundle
        data_type: varchar
        description: The bundle.
      - name: scope
        data_type: varchar
        description: The entity scope.
      - name: terminology
        data_type: varchar
        description: The name that the terminology was loaded under.
      - name: release
        data_type: varchar
        description: The terminology's release.
      - name: identifier
        data_type: varchar
        description: The identifier, of any vocabulary.
      - name: status
        data_type: varchar
        description: >-
          `cross_reference`, or as in `identifier_resolution`.
      - name: concept
        data_type: varchar
        description: The live concept; NULL if the identifier maps to none.
      - name: name
        data_type: varchar
        description: Its name.
      - name: weight
        data_type: double
        description: The part of the identifier that goes to this row.
      - name: uses
        data_type: bigint
        description: How often the identifier is used, before weighting.
      - name: convention
        data_type: varchar
        description: The convention in force, `paper` or `strict`.

  - name: mapped_coverage
    description: >-
      One row per bundle, scope, ontology and branch: corpora of different vocabularies on one ontology,
      through its cross-references.
    data_tests:
      - grain: {arguments: {columns: [bundle, scope, terminology, branch]}}
      - shares: {arguments: {columns: [corpus_share, terminology_share, mapped_share]}}
    columns:
      - name: bundle
        data_type: varchar
        description: The bundle.
      - name: scope
        data_type: varchar
        description: The entity scope.
      - name: terminology
        data_type: varchar
        description: The name that the terminology was loaded under.
      - name: release
        data_type: varchar
        description: The terminology's release.
      - name: branch
        data_type: varchar
        description: The identifier of the branch's anchor.
      - name: branch_name
        data_type: varchar
        description: The branch's name.
      - name: uses
        data_type: double
        description: What all uses of identifiers bring to the branch.
      - name: total_uses
        data_type: bigint
        description: Uses of all non-NIL identifiers in the scope, of any vocabulary.
      - name: concepts
        data_type: bigint
        description: Distinct concepts used that have weight in the branch.
      - name: terminology_concepts
        data_type: bigint
        description: All concepts that have weight in the branch.
      - name: corpus_share
        data_type: double
        description: >-
          `uses` / `total_uses`. Divide by `mapped_share` for the share of what could be mapped.
      - name: terminology_share
        data_type: double
        description: The part of the branch's total weight that comes from concepts which the bundle uses.
      - name: mapped_share
        data_type: double
        description: The share of `total_uses` that leads to a live concept; the same for every branch.
      - name: convention
        data_type: varchar
        description: The convention in force, `paper` or `strict`.

  - name: release_changes
    description: >-
      One row per bundle, scope, pair of terminologies with one prefix, and identifier used that differs
      between them.
    data_tests:
      - grain: {arguments: {columns: [bundle, scope, old_terminology, new_terminology, identifier]}}
    columns:
      - name: bundle
        data_type: varchar
        description: The bundle.
      - name: scope
        data_type: varchar
        description: The entity scope.
      - name: old_terminology
        data_type: varchar
        description: The earlier terminology, by `released` and then by name.
      - name: new_terminology
        data_type: varchar
        description: The later one.
      - name: old_release
        data_type: varchar
        description: The earlier one's release.
      - name: new_release
        data_type: varchar
        description: The later one's.
      - name: identifier
        data_type: varchar
        description: The corpus's identifier in canonical spelling, before it is resolved.
      - name: change
        data_type: varchar
        description: >-
          The first that applies of `added`, `removed`, `restored`, `merged`, `replaced`, `obsoleted`,
          `redirected` (to another concept), `moved` (other parents or tree numbers) and `renamed`.
      - name: old_status
        data_type: varchar
        description: Its status in the earlier release.
      - name: new_status
        data_type: varchar
        description: Its status in the later release.
      - name: old_concept
        data_type: varchar
        description: The live concept that it resolves to in the earlier release.
      - name: new_concept
        data_type: varchar
        description: The live concept that it resolves to in the later release.
      - name: old_name
        data_type: varchar
        description: The name in the earlier release.
      - name: new_name
        data_type: varchar
        description: The name in the later release.
      - name: old_placement
        data_type: varchar
        description: The concept's tree numbers or parents in the earlier release.
      - name: new_placement
        data_type: varchar
        description: The concept's tree numbers or parents in the later release.
      - name: uses
        data_type: bigint
        description: How often the identifier is used.
      - name: convention
        data_type: varchar
        description: The convention in force, `paper` or `strict`.
