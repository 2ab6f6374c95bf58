summary:
  by: bundle
  order: scope
  sql: |
    select * exclude (convention)
    from corpus_summary

density:
  by: bundle
  order: scope
  sql: |
    select
        bundle, scope, mean as annotations_per_1000_tokens, annotations_per_document, mentions_per_document,
        identifiers_per_document
    from corpus_summary
    join distributions using (bundle, scope)
    where measure = 'annotations_per_1000_tokens'

distributions:
  by: bundle
  order: scope, measure not like '%per%', measure
  sql: |
    with running as (
        select
            bundle, scope, measure, value,
            sum(n) over (partition by bundle, scope, measure order by value) as so_far,
            sum(n) over (partition by bundle, scope, measure) as total
        from histograms
    ),
    percentiles as (
        select
            bundle, scope, measure,
            min(value) filter (so_far * 100 >= total * 5) as p5,
            min(value) filter (so_far * 100 >= total * 25) as p25,
            min(value) filter (so_far * 100 >= total * 75) as p75,
            min(value) filter (so_far * 100 >= total * 95) as p95
        from running
        group by all
    )
    select bundle, scope, measure, n, mean, stdev, min, p5, p25, median, p75, p95, max
    from distributions
    join percentiles using (bundle, scope, measure)

labels:
  by: bundle
  cap: 25
  per: scope
  order: scope, annotations desc, label
  sql: |
    select bundle, scope, label, annotations, mentions, share
    from label_distribution

identifier_facets:
  by: bundle
  cap: 25
  per: scope, facet
  order: scope, facet desc, uses desc, facet_value
  sql: |
    select bundle, scope, facet, value as facet_value, identifiers, uses, share
    from identifier_distribution

common_mentions:
  by: bundle
  cap: 25
  main_cap: 250
  per: scope
  most: annotations
  sums: annotations
  order: scope, annotations desc, mention
  sql: |
    select bundle, scope, mention, annotations, senses
    from mention_ambiguity

ambiguous_mentions:
  by: bundle
  cap: 25
  main_cap: 1000
  per: scope
  order: scope, senses desc, annotations desc, mention
  sql: |
    with ambiguous as (
        select bundle, scope, mention, senses, annotations, dominant_share
        from mention_ambiguity
        where senses > 1
    )
    select
        bundle, scope, mention, senses, ambiguous.annotations, dominant_share,
        string_agg(
            concat_ws(' ', label, link) || ' (' || mention_senses.annotations || ')', '; '
            order by mention_senses.annotations desc, label, link
        ) as meanings
    from ambiguous
    join mention_senses using (bundle, scope, mention)
    group by bundle, scope, mention, senses, ambiguous.annotations, dominant_share

varied_links:
  by: bundle
  cap: 10
  main_cap: 100
  per: scope
  most: mentions
  order: scope, mentions desc, annotations desc, link, label
  sql: |
    select
        bundle, scope, link, label, count(*) as mentions, cast(sum(annotations) as bigint) as annotations,
        string_agg(mention, '; ' order by annotations desc, mention) as examples
    from mention_senses
    where link is not null
    group by bundle, scope, link, label
    having count(*) > 1

ambiguous_shares:
  by: bundle
  order: scope
  sql: |
    select
        bundle, bundle as corpus, scope, cast(sum(n) as bigint) as mentions,
        cast(sum(n) filter (value > 1) as bigint) as ambiguous, ambiguous / sum(n) as share
    from histograms
    where measure = 'ambiguity' and bundle in (select corpus from corpora)
    group by bundle, scope
    having ambiguous > 0

empty_scopes:
  by: corpus
  order: scope
  sql: |
    select bundle as corpus, scope
    from corpus_summary
    where annotations = 0 and bundle in (select corpus from corpora)

linked_summary:
  by: bundle
  order: scope
  sql: |
    select bundle, scope, ambiguity, variation
    from corpus_summary
    where variation is not null
