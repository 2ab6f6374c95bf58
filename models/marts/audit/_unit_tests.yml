unit_tests:
  - name: evidence_leaves_out_parts_and_nil
    model: evidence
    given:
      - input: ref('int_mention_counts')
        rows:
          - {bundle: b, scope: all, mention: Gout, link: "A:1", is_part: false, annotations: 2}
          - {bundle: b, scope: all, mention: gout, link: "A:2", is_part: false, annotations: 1}
          - {bundle: b, scope: all, mention: ague, link: NIL, is_part: false, annotations: 1}
          - {bundle: b, scope: all, mention: ague, link: "A:2", is_part: true, annotations: 5}
      - input: ref('int_mention_strings')
        rows:
          - {counted_mention: Gout, mention_string: gout}
          - {counted_mention: gout, mention_string: gout}
          - {counted_mention: ague, mention_string: ague}
      - input: ref('int_link_identifiers')
        rows: &identifiers
          - {link: "A:1", identifier: "A:1", is_nil: false}
          - {link: "A:2", identifier: "A:2", is_nil: false}
          - {link: NIL, identifier: NIL, is_nil: true}
      - input: ref('int_bundle_scopes')
        rows: [{bundle: b, scope: all, has_concepts: true}]
      - {input: ref('int_documents'), rows: []}
      - {input: ref('int_document_counts'), rows: []}
      - {input: ref('int_scope_senses'), rows: []}
      - {input: ref('annotations'), rows: []}
      - {input: ref('bundles'), rows: []}
      - {input: ref('stg_convention'), format: sql, rows: select 'paper' as value}
    expect:
      rows:
        - {annotations: 4, strings: 2, top10_string_share: 1, concepts: 2, seen_once_share: 0.5}

  - name: a_concept_counts_from_its_first_document
    model: concept_growth
    given:
      # With the seed 0, the order is x, then y.
      - input: ref('int_documents')
        rows:
          - {document_key: 2, corpus: c, split: s, document_id: x, has_own_id: true}
          - {document_key: 1, corpus: c, split: s, document_id: "y", has_own_id: true}
      - input: ref('annotations')
        rows:
          - {document_key: 1, corpus: c, split: s, label: L, link: "A:1", is_part: false}
          - {document_key: 1, corpus: c, split: s, label: L, link: "A:2", is_part: false}
          - {document_key: 2, corpus: c, split: s, label: L, link: "A:1", is_part: false}
          - {document_key: 2, corpus: c, split: s, label: L, link: NIL, is_part: false}
      - {input: ref('int_link_identifiers'), rows: *identifiers}
      - input: ref('int_scope_senses')
        rows:
          - {scope: all, label: L, link: "A:1"}
          - {scope: all, label: L, link: "A:2"}
          - {scope: all, label: L, link: NIL}
      - input: ref('bundles')
        rows: [{bundle: b, corpus: c, split: s}]
      - {input: ref('stg_convention'), format: sql, rows: select 'paper' as value}
      - {input: ref('stg_sample_seed'), format: sql, rows: select '0' as value}
    expect:
      rows: [{documents: 1, concepts: 1}, {documents: 2, concepts: 2}]

  - name: each_left_draw_meets_another_right_draw
    model: sampled_overlap
    given:
      - input: ref('int_sampled_items')
        format: sql
        rows: |
          select bundle, 'all' as scope, 'mention' as level, draw, item_key
          from (values ('l', 1, 7), ('l', 1, 8), ('l', 2, 5), ('r', 0, 7), ('r', 0, 5), ('r', 0, 6))
              as drawn (bundle, draw, item_key)
      - input: ref('overlap')
        rows:
          - {left_bundle: l, right_bundle: r, scope: all, level: mention, shared: 2}
          - {left_bundle: l, right_bundle: r, scope: cell, level: mention, shared: 0}
          - {left_bundle: l, right_bundle: r, scope: all, level: identifier, shared: null}
      - input: ref('comparisons')
        rows: [{left_bundle: l, right_bundle: r}]
      - {input: ref('int_overlap_items'), rows: []}
      - {input: ref('stg_convention'), format: sql, rows: select 'paper' as value}
      - {input: ref('stg_sample_size'), format: sql, rows: select '500' as value}
      - {input: ref('stg_sample_seed'), format: sql, rows: select '0' as value}
    expect:
      rows:
        - {scope: all, level: mention, status: sampled, jaccard: 0.25}
        - {scope: cell, level: mention, status: too_small, jaccard: null}
        - {scope: all, level: identifier, status: no_links, jaccard: null}

  - name: a_kind_that_was_not_checked_is_not_zero
    model: audit_summary
    given:
      - input: ref('audit_candidates')
        rows:
          - {corpus: c, split: s, kind: inside_word, document_key: 1, occurrences: 1}
          - {corpus: c, split: s, kind: inside_word, document_key: 1, occurrences: 1}
      - input: ref('int_audit_senses')
        rows: [{corpus: c, split: s, concepts: null, annotations: 500}]
      - input: ref('bundles')
        rows: [{bundle: b, corpus: c, split: s}]
      - {input: ref('identifier_resolution'), rows: []}
      - {input: ref('int_judged_splits'), rows: []}
      - {input: ref('stg_convention'), format: sql, rows: select 'paper' as value}
    expect:
      format: csv
      rows: |
        kind,documents,per_1000_annotations,not_checked
        link_conflict,,,no_links
        definition_conflict,,,no_links
        rare_link,,,no_links
        varying_link,,,no_links
        short_form,,,no_links
        unknown_link,,,no_links
        obsolete_link,,,no_links
        wrong_category,,,no_links
        other_concept_name,,,no_links
        missing_link,,,no_links
        part_of_name,,,no_links
        unannotated_name,,,no_links
        usually_annotated,0,0,
        unannotated_definition,0,0,
        label_spelling,0,0,
        systems_disagree,,,no_systems
        label_conflict,0,0,
        rare_label,0,0,
        unannotated_repeat,0,0,
        boundary_conflict,0,0,
        text_mismatch,0,0,
        empty_span,0,0,
        outer_space,0,0,
        stray_punctuation,0,0,
        duplicate_span,0,0,
        copy_disagreement,0,0,
        inside_word,1,4,
