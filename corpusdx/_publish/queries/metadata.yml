metadata_summary:
  by: bundle
  order: bundle
  sql: |
    select
        bundle, years.documents, years.coverage as year_coverage, first_year, median_year, last_year,
        journals.coverage as journal_coverage, journals.journals, top5_share
    from year_summary as years
    join journal_summary as journals using (bundle)

known_years:
  by: corpus
  order: corpus
  sql: |
    select bundle as corpus, first_year, median_year, last_year, coverage
    from year_summary
    where coverage >= 0.5 and bundle in (select corpus from corpora)

known_journals:
  by: corpus
  order: corpus
  sql: |
    select bundle as corpus, journals, largest_journal, largest_share, coverage
    from journal_summary
    where coverage >= 0.5 and bundle in (select corpus from corpora)

metadata_gaps:
  by: bundle
  order: list_position(['article_id', 'year', 'journal', 'headings', 'topic', 'journal_topic'], facet)
  sql: |
    select bundle, facet, coverage, replace(remedy, '`', '') as remedy
    from metadata_coverage

years:
  by: bundle
  order: year
  sql: |
    select bundle, coverage as year_coverage, year, year_distribution.documents, share
    from year_distribution
    join year_summary using (bundle)
    where coverage > 0

journals:
  by: bundle
  cap: 10
  order: journal_rank nulls first
  sql: |
    select bundle, journal, documents, share, journal_rank
    from journal_distribution
    qualify count(journal) over (partition by bundle) > 0

article_topics:
  by: bundle
  order: &topics topic = 'Unknown', topic
  sql: |
    select bundle, topic, coalesce(share, 0) as share
    from (select distinct bundle from topic_distribution where topic <> 'Unknown')
    cross join (select distinct topic from topic_distribution)
    left join topic_distribution using (bundle, topic)

journal_topics:
  by: bundle
  order: *topics
  sql: |
    select bundle, topic, coalesce(share, 0) as share
    from (select distinct bundle from journal_topic_distribution where topic <> 'Unknown')
    cross join (select distinct topic from journal_topic_distribution)
    left join journal_topic_distribution using (bundle, topic)

topic_headings:
  by: bundle
  cap: 5
  per: topic
  order: topic = 'No topic', topic, share desc, heading, descriptor
  sql: |
    select bundle, coalesce(topic, 'No topic') as topic, heading, descriptor, documents, share
    from topic_headings

own_topics:
  by: bundle
  order: share desc, topic
  sql: |
    select bundle, topic, share
    from topic_distribution
    qualify bool_or(topic <> 'Unknown') over (partition by bundle)
