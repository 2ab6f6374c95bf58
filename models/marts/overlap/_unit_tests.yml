unit_tests:
  - name: nil_counts_in_jaccard_alone
    model: overlap
    given:
      - input: ref('comparisons')
        rows: [{left_bundle: l, right_bundle: r}]
      - input: ref('int_overlap_items')
        format: csv
        rows: |
          bundle,scope,level,item,is_nil,occurrences
          l,all,identifier,NIL,true,9
          l,all,identifier,A:1,false,1
          l,all,identifier,A:2,false,1
          r,all,identifier,NIL,true,5
          r,all,identifier,A:1,false,3
          r,all,identifier,A:3,false,1
          l,all,mention,gout,false,1
          r,all,mention,Gout,false,1
          l,all,token,gout,false,1
          r,all,token,gout,false,1
          r,all,token,toe,false,3
      - input: ref('int_bundle_scopes')
        rows:
          - {bundle: l, scope: all, has_links: true, has_concepts: true}
          - {bundle: r, scope: all, has_links: true, has_concepts: true}
          - {bundle: l, scope: cell, has_links: false, has_concepts: false}
          - {bundle: r, scope: cell, has_links: false, has_concepts: false}
      - {input: ref('stg_convention'), format: sql, rows: select 'paper' as value}
    expect:
      format: csv
      rows: |
        scope,level,left_size,right_size,shared,jaccard,containment,seen_rate
        all,identifier,3,3,2,0.5,0.5,0.75
        all,mention,1,1,0,0,0,0
        all,mention_token,0,0,0,,,
        all,token,1,2,1,0.5,0.5,0.25
        cell,identifier,,,,,,
        cell,mention,0,0,0,,,
        cell,mention_token,0,0,0,,,
        cell,token,1,2,1,0.5,0.5,0.25
