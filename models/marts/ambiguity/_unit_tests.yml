unit_tests:
  - name: a_sense_is_a_label_with_a_link
    model: mention_ambiguity
    given: &mentions
      - input: ref('int_mention_counts')
        rows:
          - {mention: AS, label: Disease, link: "A:1", is_part: false, annotations: 1}
          - {mention: AS, label: Disease, link: "A:1", is_part: true, annotations: 1}
          - {mention: AS, label: Chemical, link: "A:1", annotations: 1}
          - {mention: AS, label: Disease, link: null, annotations: 1}
          - {mention: as, label: Disease, link: "A:1", annotations: 1}
      - {input: ref('stg_convention'), format: sql, rows: select 'paper' as value}
    expect:
      rows:
        - {mention: AS, senses: 3, annotations: 4, dominant_share: 0.5}
        - {mention: as, senses: 1, annotations: 1, dominant_share: 1}

  - name: variation_needs_a_link
    model: link_variation
    given: *mentions
    expect:
      rows:
        - {label: Disease, link: "A:1", mentions: 2, annotations: 3}
        - {label: Chemical, link: "A:1", mentions: 1, annotations: 1}
