unit_tests:
  - name: tokens_are_runs_of_letters_and_digits
    model: int_documents
    given:
      - input: ref('stg_document_texts')
        rows:
          - {document_key: 1, text: "IL-2 raises β_1, twice."}
          - {document_key: 2, text: "TitleBody", token_text: "Title Body"}
          - {document_key: 3, text: " ... "}
          - {document_key: 4, text: "Again."}
      - input: ref('stg_documents')
        rows:
          - {document_key: 1, is_repeat: false}
          - {document_key: 2, is_repeat: false}
          - {document_key: 3, is_repeat: false}
          - {document_key: 4, is_repeat: true}
      - &strict {input: ref('stg_convention'), format: sql, rows: select 'strict' as value}
    expect:
      rows:
        - {document_key: 1, tokens: 6}
        - {document_key: 2, tokens: 2}
        - {document_key: 3, tokens: 0}

  - name: strict_leaves_out_parts_and_nil
    model: int_annotations
    given:
      - input: ref('stg_annotations')
        rows:
          - {document_key: 1, mention: half, link: "A:1|NIL", is_part: false, is_kept: true}
          - {document_key: 1, mention: none, link: NIL, is_part: false, is_kept: true}
          - {document_key: 1, mention: part, link: "A:1", is_part: true, is_kept: true}
          - {document_key: 1, mention: dropped, link: "A:1", is_part: false, is_kept: false}
      - input: ref('int_documents')
        rows: [{document_key: 1}]
      - input: ref('stg_link_identifiers')
        format: sql
        rows: from (values ('A:1|NIL', 'A:1', true), ('NIL', null, true)) as given(link, concept_link, is_nil)
      - *strict
    expect:
      rows:
        - {mention: half, link: "A:1"}
        - {mention: none, link: null}

  - name: a_scope_filters_by_label_and_by_every_identifier
    model: int_scope_senses
    given:
      - input: ref('int_annotation_counts')
        rows:
          - {label: Cell, link: exact}
          - {label: Cell, link: mixed}
          - {label: Gene, link: null}
      - input: ref('int_link_identifiers')
        rows:
          - {link: exact, match_type: exact}
          - {link: mixed, match_type: exact}
          - {link: mixed, match_type: related}
      - input: ref('stg_scopes')
        format: sql
        rows: from (values ('gene'), ('sure')) as given(scope)
      - input: ref('stg_scope_filters')
        format: sql
        rows: |
          from (values ('gene', 'label', 'gene'), ('sure', 'match_type', 'exact'))
            as given(scope, facet, value)
    expect:
      rows:
        - {scope: gene, label: Gene, link: null}
        - {scope: sure, label: Cell, link: exact}

  - name: the_headline_pair_falls_back_to_dev
    model: int_comparisons
    given:
      - input: ref('int_bundles')
        rows:
          - {bundle: a/train, kind: split, corpus: a, split: train, role: train, split_order: 0, is_fold: false}
          - {bundle: a/dev, kind: split, corpus: a, split: dev, role: dev, split_order: 1, is_fold: false}
          - {bundle: a/test, kind: split, corpus: a, split: test, role: test, split_order: 2, is_fold: false}
          - {bundle: b/train, kind: split, corpus: b, split: train, role: train, split_order: 0, is_fold: false}
          - {bundle: b/dev, kind: split, corpus: b, split: dev, role: dev, split_order: 1, is_fold: false}
      - input: ref('stg_comparisons')
        format: sql
        rows: from (values ('transfer', 'b/train', 'a/test')) as given(suite, left_bundle, right_bundle)
      - input: ref('int_documents')
        rows:
          - {corpus: a, split: train}
          - {corpus: a, split: dev}
          - {corpus: a, split: test}
          - {corpus: b, split: train}
          - {corpus: b, split: dev}
    expect:
      rows:
        - {left_bundle: a/train, right_bundle: a/dev, is_headline: false}
        - {left_bundle: a/train, right_bundle: a/test, is_headline: true}
        - {left_bundle: a/dev, right_bundle: a/test, is_headline: false}
        - {left_bundle: b/train, right_bundle: b/dev, is_headline: true}
        - {left_bundle: b/train, right_bundle: a/test, is_headline: false}
