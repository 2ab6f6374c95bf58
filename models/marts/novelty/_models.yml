models:
  - name: scope_mentions
    description: One row per scope, split, label, mention, link and `is_part`.
    columns:
      - name: scope
        data_type: varchar
        description: The entity scope.
      - name: corpus
        data_type: varchar
        description: The corpus.
      - name: split
        data_type: varchar
        description: The split; `all` in a corpus that has none.
      - name: label
        data_type: varchar
        description: The label, after any renaming.
      - name: mention
        data_type: varchar
        description: The annotations' text.
      - name: counted_mention
        data_type: varchar
        description: The mention as families 1 to 3 compare it, which under `strict` is in NFC.
      - name: mention_string
        data_type: varchar
        description: The mention as novelty compares it, in NFC and lower case and without ASCII punctuation.
      - name: link
        data_type: varchar
        description: The link; NULL if there is none.
      - name: is_part
        data_type: boolean
        description: Whether they are parts of composite mentions.
      - name: annotations
        data_type: bigint
        description: How many annotations these are.

  - name: novelty
    description: >-
      One row per pair of bundles, scope and stratum that applies: how much of the right side is new. Parts
      of composite mentions never count.
    data_tests:
      - grain: {arguments: {columns: [left_bundle, right_bundle, scope, stratum]}}
      - shares: {arguments: {columns: [share]}}
    columns:
      - &left_bundle
        name: left_bundle
        data_type: varchar
        description: The bundle that is trained on.
      - &right_bundle
        name: right_bundle
        data_type: varchar
        description: The bundle that is tested on.
      - &scope
        name: scope
        data_type: varchar
        description: The entity scope, which filters both sides.
      - &stratum
        name: stratum
        data_type: varchar
        description: >-
          `memorized` (the left side has the string), `synonym` (it lacks the string, but has a concept of it),
          `new_concept` (neither), or `unseen` (the string is not on the left, and one side has no links).
      - name: stratum_order
        data_type: integer
        description: The stratum's place, from the most familiar to the least.
      - name: annotations
        data_type: bigint
        description: Annotations of the right side in the stratum.
      - name: share
        data_type: double
        description: Their share of the right side's annotations in scope; NULL if it has none.
      - &convention
        name: convention
        data_type: varchar
        description: The convention in force, `paper` or `strict`.

  - name: annotation_novelty
    description: >-
      One row per pair of bundles, scope and annotation of the right side, with its stratum. Parts of
      composite mentions are left out.
    columns:
      - *left_bundle
      - *right_bundle
      - *scope
      - name: annotation_key
        data_type: varchar
        description: The annotation.
      - name: document_key
        data_type: bigint
        description: Its document.
      - name: annotation_index
        data_type: integer
        description: Its place among the document's annotations.
      - name: corpus
        data_type: varchar
        description: Its corpus.
      - name: split
        data_type: varchar
        description: Its split.
      - name: document_id
        data_type: varchar
        description: Its document's id.
      - name: label
        data_type: varchar
        description: Its label.
      - name: mention
        data_type: varchar
        description: Its text.
      - &mention_string
        name: mention_string
        data_type: varchar
        description: >-
          The mention in NFC and lower case, each run of white space or ASCII punctuation made one space, the
          ends cut.
      - name: link
        data_type: varchar
        description: Its link.
      - *stratum
      - name: lookup_link
        data_type: varchar
        description: The string's commonest link on the left, without NIL; NULL if it has none there.

  - name: refined_test_set
    description: >-
      One row per pair of bundles, scope, and distinct string and link of the right side, without the
      memorized mentions and those that have no concept. A split without links gives its distinct unseen
      strings. It is a view: in a corpus of many splits, filter it by the pair.
    data_tests:
      - grain: {arguments: {columns: [left_bundle, right_bundle, scope, mention_string, link]}}
    columns:
      - *left_bundle
      - *right_bundle
      - *scope
      - *mention_string
      - name: link
        data_type: varchar
        description: The link, without its NIL parts; NULL in a split without links.
      - name: stratum
        data_type: varchar
        description: >-
          `synonym`, `new_concept` or `unseen`.
      - name: mention
        data_type: varchar
        description: The first in sort order of the mentions that have this string and link.
      - name: annotations
        data_type: bigint
        description: The annotations that the row stands for.
      - *convention

  - name: lookup_baseline
    description: >-
      One row per pair of bundles and scope: how well gold mentions are linked by giving each its string's
      commonest link on the left. Ties go to the first link in sort order. The figures are NULL if either
      side has no links.
    data_tests:
      - grain: {arguments: {columns: [left_bundle, right_bundle, scope]}}
      - shares: {arguments: {columns: [accuracy]}}
    columns:
      - *left_bundle
      - *right_bundle
      - *scope
      - name: annotations
        data_type: bigint
        description: >-
          Annotations of the right side that have a concept. NIL and parts of composite mentions never
          count.
      - name: answered
        data_type: bigint
        description: Those whose string has a link on the left.
      - name: correct
        data_type: bigint
        description: Those for which that link is their own, NIL parts aside.
      - name: accuracy
        data_type: double
        description: Correct answers, as a share of the annotations.
      - *convention

unit_tests:
  - name: novelty_fills_the_strata_that_apply
    model: novelty
    given:
      - input: ref('comparisons')
        rows: [{left_bundle: l, right_bundle: r}]
      - input: ref('int_bundle_scopes')
        rows:
          - {bundle: l, scope: all, has_concepts: true}
          - {bundle: r, scope: all, has_concepts: true}
      - input: ref('int_novelty_strata')
        rows:
          - {left_bundle: l, right_bundle: r, scope: all, stratum: memorized, annotations: 3}
          - {left_bundle: l, right_bundle: r, scope: all, stratum: new_concept, annotations: 1}
      - {input: ref('stg_convention'), format: sql, rows: select 'paper' as value}
    expect:
      rows:
        - {stratum: memorized, annotations: 3, share: 0.75}
        - {stratum: synonym, annotations: 0, share: 0}
        - {stratum: new_concept, annotations: 1, share: 0.25}

  - name: lookup_baseline_leaves_out_mentions_without_a_concept
    model: lookup_baseline
    given:
      - input: ref('comparisons')
        rows: [{left_bundle: l, right_bundle: r}]
      - input: ref('int_bundle_scopes')
        rows:
          - {bundle: l, scope: all, has_concepts: true}
          - {bundle: r, scope: all, has_concepts: true}
      - input: ref('int_tested_mentions')
        rows:
          - {left_bundle: l, right_bundle: r, scope: all, concept_link: A, lookup_link: A, annotations: 2}
          - {left_bundle: l, right_bundle: r, scope: all, concept_link: B, lookup_link: A, annotations: 1}
          - {left_bundle: l, right_bundle: r, scope: all, concept_link: C, annotations: 1}
          - {left_bundle: l, right_bundle: r, scope: all, lookup_link: A, annotations: 9}
      - {input: ref('stg_convention'), format: sql, rows: select 'paper' as value}
    expect:
      rows: [{annotations: 4, answered: 3, correct: 2, accuracy: 0.5}]

  - name: refined_test_set_keeps_each_new_string_and_link_once
    model: refined_test_set
    given:
      - input: ref('int_novelty_strata')
        rows:
          - {mention_string: a, concept_link: A, stratum: memorized, split_has_concepts: true, annotations: 1}
          - {mention_string: b, concept_link: A, stratum: synonym, split_has_concepts: true, annotations: 1}
          - {mention_string: b, concept_link: A, stratum: synonym, split_has_concepts: true, annotations: 2}
          - {mention_string: c, stratum: new_concept, split_has_concepts: true, annotations: 1}
      - {input: ref('stg_convention'), format: sql, rows: select 'paper' as value}
    expect:
      rows: [{mention_string: b, link: A, annotations: 3}]
