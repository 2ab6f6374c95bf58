unit_tests:
  - name: a_branch_has_two_denominators_and_an_untested_one_is_zero
    model: branch_coverage
    given:
      - input: ref('int_terminology_cells')
        rows: [{bundle: b, scope: disease, terminology: mesh, mesh_category: C, own_uses: 10}]
      - input: ref('stg_branches')
        format: sql
        rows: |
          select 'mesh' as terminology, *, '' as branch_name, 1 as concepts, 5 as weight, 6 as category_weight
          from (values ('C01', 'C'), ('C02', 'C'), ('F01', 'F')) as given(branch, category)
      - input: ref('int_branch_uses')
        rows:
          - {bundle: b, scope: disease, terminology: mesh, branch: C01, weight: 1, own_uses: 3}
          - {bundle: b, scope: disease, terminology: mesh, branch: C01, weight: 0.5, own_uses: 2}
      - {input: ref('stg_convention'), format: sql, rows: select 'paper' as value}
    expect:
      rows:
        - {branch: C01, concepts: 2, corpus_share: 0.4, terminology_share: 0.25}
        - {branch: C02, concepts: 0, corpus_share: 0, terminology_share: 0}

  - name: a_supplementary_record_is_spread_over_depths
    model: depth_distribution
    given:
      - input: ref('int_terminology_cells')
        rows: [{bundle: b, scope: disease, terminology: mesh, mesh_category: C, own_uses: 5}]
      - input: ref('int_concept_uses')
        rows:
          - {bundle: b, scope: disease, terminology: mesh, concept: "MESH:C1", own_uses: 4}
          - {bundle: b, scope: disease, terminology: mesh, own_uses: 1}
      - input: ref('stg_concept_depths')
        format: sql
        rows: |
          from (values ('mesh', 'MESH:C1', 2, 0.25), ('mesh', 'MESH:C1', 3, 0.75))
            as given(terminology, identifier, depth, weight)
      - input: ref('stg_terminology_depths')
        format: sql
        rows: |
          from (values ('mesh', 'C', 1, 1), ('mesh', 'C', 2, 4), ('mesh', null, 2, 90))
            as given(terminology, category, depth, weight)
      - {input: ref('stg_convention'), format: sql, rows: select 'paper' as value}
    expect:
      rows:
        - {depth: 1, share: 0, terminology_share: 0.2}
        - {depth: 2, share: 0.25, terminology_share: 0.8}
        - {depth: 3, share: 0.75, terminology_share: 0}

  - name: what_cannot_be_mapped_stays_in_the_denominator
    model: mapped_coverage
    given:
      - input: ref('identifier_mappings')
        rows:
          - {bundle: b, scope: disease, terminology: t, concept: "T:1", weight: 0.5, uses: 6}
          - {bundle: b, scope: disease, terminology: t, concept: "T:2", weight: 0.5, uses: 6}
          - {bundle: b, scope: disease, terminology: t, weight: 1, uses: 2}
      - input: ref('stg_branches')
        format: sql
        rows: select 't' as terminology, 'T:1' as branch, '' as branch_name, 1 as concepts, 4 as weight
      - input: ref('int_branch_uses')
        rows: [{bundle: b, scope: disease, terminology: t, branch: "T:1", weight: 1, all_uses: 3}]
      - {input: ref('stg_convention'), format: sql, rows: select 'paper' as value}
    expect:
      rows: [{total_uses: 8, corpus_share: 0.375, terminology_share: 0.25, mapped_share: 0.75}]
