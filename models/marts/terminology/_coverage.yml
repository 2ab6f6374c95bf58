models:
  - name: terminology_summary
    description: One row per bundle, scope and terminology whose identifiers it uses.
    data_tests:
      - grain: {arguments: {columns: [bundle, scope, terminology]}}
      - shares: {arguments: {columns: [placed_share, unplaced_share, unresolved_share]}}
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
      - name: mesh_category
        data_type: varchar
        description: The MeSH category that the scope is held to; NULL for all of them, and in an ontology.
      - name: uses
        data_type: bigint
        description: Uses of identifiers with the terminology's prefix.
      - name: identifiers
        data_type: bigint
        description: Distinct identifiers, before they are resolved.
      - name: concepts
        data_type: bigint
        description: Distinct live concepts that they resolve to.
      - name: branches
        data_type: bigint
        description: The terminology's branches, within `mesh_category`.
      - name: tested_branches
        data_type: bigint
        description: Those with at least one use.
      - name: placed_share
        data_type: double
        description: >-
          The share of uses that falls in some branch: the sum of `corpus_share`.
      - name: unplaced_share
        data_type: double
        description: The share that resolves, but reaches no anchor or lies outside `mesh_category`.
      - name: unresolved_share
        data_type: double
        description: The share that is unknown, or obsolete without a successor.
      - name: mean_depth
        data_type: double
        description: The mean depth of the uses that have one, those outside `mesh_category` included.
      - name: terminology_mean_depth
        data_type: double
        description: The mean depth of the terminology's own live concepts, within `mesh_category`.
      - name: convention
        data_type: varchar
        description: The convention in force, `paper` or `strict`.
      - name: outside_category_share
        data_type: double
        description: >-
          The part of `unplaced_share` that lies in other MeSH categories, which `outside_category` lists by
          branch; NULL without a `mesh_category`.

  - name: branch_coverage
    description: One row per bundle, scope, terminology and branch, an untested one too.
    data_tests:
      - grain: {arguments: {columns: [bundle, scope, terminology, branch]}}
      - shares: {arguments: {columns: [corpus_share, terminology_share]}}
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
        description: The first three characters of a MeSH tree number, or an anchor's identifier.
      - name: branch_name
        data_type: varchar
        description: The branch's name.
      - name: uses
        data_type: double
        description: What all uses of identifiers bring to the branch.
      - name: total_uses
        data_type: bigint
        description: Uses of identifiers with the terminology's prefix, unresolved ones included.
      - name: concepts
        data_type: bigint
        description: Distinct concepts used that have weight in the branch.
      - name: terminology_concepts
        data_type: bigint
        description: All concepts that have weight in the branch.
      - name: corpus_share
        data_type: double
        description: >-
          `uses` / `total_uses`. `terminology_summary` has the share that is in no branch.
      - name: terminology_share
        data_type: double
        description: The part of the branch's total weight that comes from concepts which the bundle uses.
      - name: convention
        data_type: varchar
        description: The convention in force, `paper` or `strict`.

  - name: outside_category
    description: >-
      One row per bundle, scope, terminology and MeSH branch outside the scope's category that has uses which
      `branch_coverage` leaves out, such as mental disorders (F03) in the scope `disease`.
    data_tests:
      - grain: {arguments: {columns: [bundle, scope, terminology, branch]}}
      - shares: {arguments: {columns: [corpus_share]}}
    columns:
      - name: bundle
        data_type: varchar
        description: The bundle.
      - name: scope
        data_type: varchar
        description: The entity scope.
      - name: terminology
        data_type: varchar
        description: The name that MeSH was loaded under.
      - name: release
        data_type: varchar
        description: The terminology's release.
      - name: mesh_category
        data_type: varchar
        description: The MeSH category that the scope is held to.
      - name: branch
        data_type: varchar
        description: The first three characters of a tree number in another category.
      - name: branch_name
        data_type: varchar
        description: The branch's name.
      - name: uses
        data_type: double
        description: What the uses of concepts with no tree number in `mesh_category` bring to the branch.
      - name: total_uses
        data_type: bigint
        description: Uses of MeSH identifiers, unresolved ones included.
      - name: concepts
        data_type: bigint
        description: The distinct concepts behind `uses`.
      - name: corpus_share
        data_type: double
        description: The share of `total_uses` that `uses` is, as in `branch_coverage`.
      - name: convention
        data_type: varchar
        description: The convention in force, `paper` or `strict`.

  - name: branch_concepts
    description: One row per bundle, scope, terminology, branch and concept used.
    data_tests:
      - grain: {arguments: {columns: [bundle, scope, terminology, branch, concept]}}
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
      - name: branch
        data_type: varchar
        description: The first three characters of a MeSH tree number, or an anchor's identifier.
      - name: concept
        data_type: varchar
        description: The live concept.
      - name: name
        data_type: varchar
        description: Its name.
      - name: weight
        data_type: double
        description: The concept's weight in the branch.
      - name: uses
        data_type: double
        description: Its uses times that weight.
      - name: rank
        data_type: integer
        description: 1 for the branch's concept with the most `uses`; ties go by identifier.
      - name: convention
        data_type: varchar
        description: The convention in force, `paper` or `strict`.

  - name: depth_distribution
    description: One row per bundle, scope, terminology and depth.
    data_tests:
      - grain: {arguments: {columns: [bundle, scope, terminology, depth]}}
      - shares: {arguments: {columns: [share, terminology_share]}}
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
      - name: depth
        data_type: integer
        description: 1 for a root, else one more than that of the shallowest parent. Imported terms do not count.
      - name: uses
        data_type: double
        description: Uses at this depth. A supplementary record is spread over its descriptors' depths.
      - name: share
        data_type: double
        description: Their share of the uses that have a depth, in any MeSH category; NULL if none has.
      - name: terminology_share
        data_type: double
        description: >-
          The share of the terminology's own live concepts that lies at this depth, within the scope's MeSH
          category.
      - name: convention
        data_type: varchar
        description: The convention in force, `paper` or `strict`.
