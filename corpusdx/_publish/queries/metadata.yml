# Where under a tenth of the documents are known, no figure speaks for the bundle.
metadata_summary:
  by: bundle
  order: bundle
  steps: &known
    dated: select * from year_summary where coverage >= 0.1
    placed: select * from journal_summary where coverage >= 0.1
  sql: |
    select
        bundle, years.documents, years.coverage as year_coverage, dated.first_year, dated.median_year,
        dated.last_year, journals.coverage as journal_coverage, placed.journals, placed.top5_share
    from year_summary as years
    join journal_summary as journals using (bundle)
    left join dated using (bundle)
    left join placed using (bundle)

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
  steps: *known
  sql: |
    select bundle, coverage as year_coverage, year, year_distribution.documents, share
    from year_distribution
    join dated using (bundle)

journals:
  by: bundle
  cap: 25
  main_cap: 1000
  per: is_known
  order: journal_rank nulls first
  steps: *known
  sql: |
    select bundle, journal, documents, share, journal_rank, journal_id is not null as is_known
    from journal_distribution
    where bundle in (select bundle from placed)

article_topics:
  by: bundle
  order: &topics topic = 'Unknown', topic
  sql: |
    select bundle, topic, coalesce(share, 0) as share, sources
    from (
        select bundle, concat_ws(
            ', and ',
            case when sum(heading_share) > 0 then 'the MeSH headings of the articles' end,
            case when sum(share - heading_share) > 1e-9 then 'the topics of their journals' end
        ) as sources
        from topic_distribution
        where topic <> 'Unknown'
        group by bundle
    )
    cross join (select distinct topic from topic_distribution)
    left join topic_distribution using (bundle, topic)

journal_topics:
  by: bundle
  order: *topics
  sql: |
    select bundle, topic, coalesce(share, 0) as share, sources
    from (
        select bundle, concat_ws(
            ', and ',
            case when sum(heading_share) > 0 then 'the headings of the journals in the NLM Catalog' end,
            case when sum(share - heading_share) > 1e-9 then 'words in the names of the journals' end
        ) as sources
        from journal_topic_distribution
        where topic <> 'Unknown'
        group by bundle
    )
    cross join (select distinct topic from journal_topic_distribution)
    left join journal_topic_distribution using (bundle, topic)

topic_headings:
  by: bundle
  cap: 5
  main_cap: 25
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
