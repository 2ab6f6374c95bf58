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
  cap: 8
  per: scope, stratum
  most: annotations
  order: scope, stratum <> 'memorized', stratum desc, annotations desc, mention_string
  sql: |
    select left_bundle, right_bundle, scope, stratum, mention_string, count(*) as annotations
    from annotation_novelty
    group by all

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
    select corpus, bundle, scope, bundle[length(corpus) + 2:] as split, top10_string_share
    from evidence
    join comparisons on bundle = right_bundle
    where is_headline and strings > 10
