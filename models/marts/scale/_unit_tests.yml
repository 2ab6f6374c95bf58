unit_tests:
  - name: a_document_without_annotations_counts_as_zero
    model: int_document_measures
    given:
      - input: ref('int_document_counts')
        rows: [{document_key: 1, scope: all, annotations: 4, mentions: 3, identifiers: 2}]
      - input: ref('int_documents')
        rows:
          - {document_key: 1, corpus: a, split: s, tokens: 50}
          - {document_key: 2, corpus: a, split: s, tokens: 0}
      - input: ref('int_bundle_scopes')
        rows: [{bundle: a, corpus: a, split: s, scope: all, split_has_links: true}]
    expect:
      rows:
        - {measure: annotations_per_document, value: 4, n: 1}
        - {measure: annotations_per_document, value: 0, n: 1}
        - {measure: annotations_per_1000_tokens, value: 80, n: 1}
        - {measure: annotations_per_1000_tokens, value: 0, n: 1}
        - {measure: mentions_per_document, value: 3, n: 1}
        - {measure: mentions_per_document, value: 0, n: 1}
        - {measure: identifiers_per_document, value: 2, n: 1}
        - {measure: identifiers_per_document, value: 0, n: 1}

  - name: each_measure_has_its_own_unit
    model: histograms
    given:
      - {input: "ref('int_document_measures')", rows: []}
      - input: ref('int_mention_counts')
        rows: [{mention: "β-cell", annotations: 3}]
      - input: ref('int_identifier_counts')
        rows: [{uses: 3}, {uses: 3}]
      - input: ref('mention_ambiguity')
        rows: [{senses: 2}]
      - input: ref('link_variation')
        rows: [{mentions: 5}]
      - &paper {input: ref('stg_convention'), format: sql, rows: select 'paper' as value}
    expect:
      rows:
        - {measure: mention_length, value: 6, n: 3}
        - {measure: identifier_redundancy, value: 3, n: 2}
        - {measure: ambiguity, value: 2, n: 1}
        - {measure: variation, value: 5, n: 1}

  - name: statistics_come_from_the_histogram
    model: distributions
    given:
      - input: ref('histograms')
        rows:
          - {bundle: a, scope: all, measure: ambiguity, value: 1, n: 3}
          - {bundle: a, scope: all, measure: ambiguity, value: 5, n: 1}
          - {bundle: a, scope: all, measure: mention_length, value: 7, n: 1}
      - input: ref('int_bundle_scopes')
        rows: [{bundle: a, scope: all, has_links: false}]
      - *paper
    expect:
      format: csv
      rows: |
        measure,n,mean,stdev,min,median,max
        ambiguity,4,2,2,1,1,5
        mention_length,1,7,,7,7,7
        annotations_per_document,0,,,,,
        annotations_per_1000_tokens,0,,,,,
        mentions_per_document,0,,,,,
        identifiers_per_document,,,,,,
        identifier_redundancy,,,,,,
        variation,,,,,,

  - name: label_shares_are_of_the_scope
    model: label_distribution
    given:
      - input: ref('int_mention_counts')
        rows:
          - {scope: all, label: Disease, mention: gout, annotations: 2}
          - {scope: all, label: Disease, mention: Gout, annotations: 1}
          - {scope: all, label: Chemical, mention: zinc, annotations: 1}
          - {scope: chemical, label: Chemical, mention: zinc, annotations: 1}
      - *paper
    expect:
      rows:
        - {scope: all, label: Disease, annotations: 3, mentions: 2, share: 0.75}
        - {scope: all, label: Chemical, annotations: 1, mentions: 1, share: 0.25}
        - {scope: chemical, label: Chemical, annotations: 1, mentions: 1, share: 1}

  - name: nil_has_no_resource_or_match_type
    model: identifier_distribution
    given:
      - input: ref('int_mention_counts')
        rows: [{link: "A:1", annotations: 3}, {link: NIL, annotations: 1}]
      - input: ref('int_link_identifiers')
        rows:
          - {link: "A:1", identifier: "A:1", resource: A, is_nil: false, join_kind: single, match_type: exact}
          - {link: NIL, identifier: NIL, is_nil: true, join_kind: single}
      - *paper
    expect:
      format: csv
      rows: |
        facet,value,identifiers,uses,share
        resource,A,1,3,0.75
        resource,NIL,1,1,0.25
        match_type,exact,1,3,0.75
        match_type,NIL,1,1,0.25
        join_kind,single,2,4,1

  - name: the_summary_adds_up_the_splits
    model: corpus_summary
    given:
      - input: ref('int_bundle_scopes')
        rows:
          - {bundle: a, corpus: a, split: train, scope: all}
          - {bundle: a, corpus: a, split: empty, scope: all}
      - input: ref('int_documents')
        rows:
          - {corpus: a, split: train, passages: 2, sentences: 3, tokens: 10}
          - {corpus: a, split: train, passages: 1, tokens: 5}
      - input: ref('corpora')
        rows: [{corpus: a, document_type: abstract}]
      - input: ref('label_distribution')
        rows:
          - {bundle: a, scope: all, annotations: 2, share: 0.5}
          - {bundle: a, scope: all, annotations: 1, share: 0.25}
          - {bundle: a, scope: all, annotations: 1, share: 0.25}
      - input: ref('int_identifier_counts')
        rows: [{bundle: a, scope: all, resource: OMIM}, {bundle: a, scope: all, resource: MESH}]
      - input: ref('distributions')
        rows: [{bundle: a, scope: all, measure: ambiguity, n: 2, mean: 1.5}]
      - *paper
    expect:
      format: csv
      rows: |
        documents,passages,sentences,tokens,labels,label_entropy,annotations,mentions,ambiguity,identifier_resources
        2,3,,15,3,1.5,4,2,1.5,"MESH, OMIM"
