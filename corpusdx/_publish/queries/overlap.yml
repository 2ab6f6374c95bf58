overlap:
  by: pair
  order: &levels scope, list_position(['token', 'mention_token', 'mention', 'identifier'], level)
  sql: |
    select * exclude (convention)
    from overlap

sampled_overlap:
  by: pair
  order: *levels
  sql: |
    select left_bundle, right_bundle, scope, level, jaccard, jaccard_min, jaccard_max, sample_size, samples, status
    from sampled_overlap

seen_identifiers:
  by: corpus
  order: scope
  sql: |
    select
        corpus, scope, left_bundle[length(corpus) + 2:] as left_split,
        right_bundle[length(corpus) + 2:] as right_split, seen, occurrences, seen_rate
    from overlap
    join comparisons using (left_bundle, right_bundle)
    where is_headline and level = 'identifier' and seen_rate is not null

novelty:
  by: pair
  order: scope, stratum_order
  sql: |
    select left_bundle, right_bundle, scope, stratum, annotations, share, stratum_order
    from novelty
    where share is not null

memorized:
  by: pair
  order: scope
  sql: |
    select
        corpus, scope, left_bundle, right_bundle, left_bundle[length(corpus) + 2:] as left_split,
        right_bundle[length(corpus) + 2:] as right_split, stratum, annotations, share,
        cast(sum(annotations) over (partition by corpus, scope) as bigint) as total
    from novelty
    join comparisons using (left_bundle, right_bundle)
    where is_headline and share is not null
    qualify stratum = 'memorized'

novel_strings:
  by: pair
  cap: 25
  main_cap: 1000
  per: scope, stratum, is_memorized
  most: annotations
  sums: annotations
  order: scope, is_memorized desc, annotations desc, mention_string, stratum desc
  sql: |
    select
        left_bundle, right_bundle, scope, stratum, stratum = 'memorized' as is_memorized, mention_string,
        count(*) as annotations
    from annotation_novelty
    group by all

tested_identifiers:
  by: corpus
  cap: 250
  per: scope, is_seen
  sums: uses
  order: scope, uses desc, identifier
  sql: |
    with sides as (
        select comparisons.corpus as tested, bundle = right_bundle as is_test, bundles.corpus, split
        from comparisons
        join bundles on bundle in (left_bundle, right_bundle)
        where is_headline
    )
    select
        tested as corpus, scope, identifier, cast(sum(annotations) filter (is_test) as bigint) as uses,
        bool_or(not is_test) as is_seen
    from sides
    join scope_mentions using (corpus, split)
    join link_concepts using (link)
    group by tested, scope, identifier
    having bool_or(is_test)

top_strings:
  by: corpus
  order: scope, annotations desc, mention_string
  sql: |
    with counted as (
        select corpus, scope, mention_string, cast(sum(annotations) as bigint) as annotations
        from scope_mentions
        where not is_part and corpus || '/' || split in (select right_bundle from comparisons where is_headline)
        group by all
    )
    select *, annotations / sum(annotations) over (partition by corpus, scope) as share
    from counted
    qualify row_number() over (partition by corpus, scope order by annotations desc, mention_string) <= 10

lookup:
  by: pair
  order: scope
  sql: |
    select left_bundle, right_bundle, scope, annotations, answered, correct, accuracy
    from lookup_baseline
    where accuracy is not null

evidence:
  by: bundle
  order: scope
  sql: |
    select * exclude (convention)
    from evidence

concept_growth:
  by: bundle
  order: scope, documents
  sql: |
    select bundle, scope, documents, concepts
    from concept_growth

common_strings:
  by: corpus
  order: scope
  sql: |
    select corpus, scope, bundle[length(corpus) + 2:] as split, 10 as top, top10_string_share
    from evidence
    join comparisons on bundle = right_bundle
    where is_headline and strings > 10
