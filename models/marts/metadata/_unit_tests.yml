unit_tests:
  - name: documents_without_a_year_have_a_row_of_their_own
    model: year_distribution
    given:
      - &four_documents
        input: ref('int_bundle_articles')
        format: sql
        rows: >-
          select 'a' as bundle, * from (
            values ('1', 2001, 'j', 'J'), ('1', 2001, 'j', 'J'), ('2', 2010, 'k', 'K'), ('3', null, null, null)
          ) as documents (article_key, year, journal_id, journal)
      - &paper {input: ref('stg_convention'), format: sql, rows: select 'paper' as value}
    expect:
      rows:
        - {year: 2001, documents: 2, share: 0.5}
        - {year: 2010, documents: 1, share: 0.25}
        - {year: null, documents: 1, share: 0.25}

  - name: the_median_year_is_over_documents_not_articles
    model: year_summary
    given: [*four_documents, *paper]
    expect:
      rows: [{known_documents: 3, coverage: 0.75, first_year: 2001, median_year: 2001, last_year: 2010}]

  - name: the_unknown_journal_has_no_rank
    model: journal_distribution
    given: [*four_documents, *paper]
    expect:
      rows:
        - {journal: J, journal_rank: 1, documents: 2, share: 0.5}
        - {journal: K, journal_rank: 2, documents: 1, share: 0.25}
        - {journal: null, journal_rank: null, documents: 1, share: 0.25}

  - name: the_top_five_share_is_of_the_documents_with_a_journal
    model: journal_summary
    given:
      - input: ref('journal_distribution')
        rows:
          - {bundle: a, journal_id: j, journal: J, journal_rank: 1, documents: 5}
          - {bundle: a, journal_id: k, journal: K, journal_rank: 5, documents: 1}
          - {bundle: a, journal_id: l, journal: L, journal_rank: 6, documents: 2}
          - {bundle: a, documents: 8}
          - {bundle: b, documents: 3}
      - *paper
    expect:
      rows:
        - {bundle: a, coverage: 0.5, journals: 3, largest_journal: J, top5_share: 0.75}
        - {bundle: b, coverage: 0, journals: null, largest_journal: null, top5_share: null}

  - name: an_article_weighs_as_much_as_it_has_documents
    model: topic_distribution
    given:
      - *four_documents
      - input: ref('int_topic_weights')
        rows:
          - {article_key: "1", journal_id: j, topic: x, weight: 0.5, heading_weight: 0.25}
          - {article_key: "1", journal_id: j, topic: y, weight: 0.5, heading_weight: 0.5}
          - {article_key: "2", journal_id: k, topic: Unknown, weight: 1, heading_weight: 0}
          - {article_key: "3", journal_id: "", topic: Unknown, weight: 1, heading_weight: 0}
      - *paper
    expect:
      rows:
        - {topic: x, share: 0.25, known_share: 0.5, heading_share: 0.125}
        - {topic: y, share: 0.25, known_share: 0.5, heading_share: 0.25}
        - {topic: Unknown, share: 0.5, known_share: null, heading_share: 0}
