leakage_matrix:
  by: corpus
  leaks: true
  order: right_order, left_order
  sql: |
    with splits as (
        select bundle, row_number() over (order by corpus, split_order, split) as place
        from bundles
        where kind = 'split'
    )
    select
        right_corpus as corpus, right_bundle, left_bundle, shared, documents, share,
        same_id, same_text, near_duplicate, same_article, rights.place as right_order, lefts.place as left_order
    from leakage_matrix
    join splits as lefts on left_bundle = lefts.bundle
    join splits as rights on right_bundle = rights.bundle
    where shared > 0

leaked_documents:
  by: corpus
  leaks: true
  cap: 100
  main_cap: 1000
  main: &tested right_bundle in (select right_bundle from comparisons where is_headline)
  per: right_bundle, left_bundle, match_kind
  order: >-
    left_bundle = right_bundle, left_bundle[:length(corpus) + 1] <> corpus || '/', right_bundle desc,
    left_bundle, similarity desc, document_id, left_document_id, reason, document_key
  opens: true
  steps: &kinds
    leaked: |
      select
          *,
          case
              when reason = 'same_article' then 'same_article'
              when is_sentence then 'sentence'
              when reason = 'near_duplicate' then 'near_duplicate'
              else 'same'
          end as match_kind
      from leaked_documents
  sql: |
    select
        corpus, right_bundle, left_bundle, document_id, left_document_id, match_kind, reason, similarity,
        document_key, left_document_key
    from leaked

leaks_between_splits:
  by: corpus
  leaks: true
  order: share desc, left_bundle, right_bundle, match_kind
  steps: *kinds
  sql: |
    select
        leaked.corpus, left_bundle, right_bundle, left_split, split, match_kind,
        count(*) as leaked, documents, count(*) / documents as share
    from leaked
    join comparisons using (left_bundle, right_bundle)
    join leakage_matrix using (left_bundle, right_bundle)
    where comparisons.corpus is not null
    group by leaked.corpus, left_bundle, right_bundle, left_split, split, match_kind, documents

# A corpus's name has no slash, so */* can stand for all of them.
leaked_once:
  by: corpus
  cap: 100
  main_cap: 1000
  main: *tested
  per: right_bundle, other_corpus
  order: >-
    right_bundle not in (select right_bundle from comparisons where is_headline), right_bundle,
    other_corpus <> '*/*', other_corpus, similarity desc, document_id, document_key
  opens: true
  steps: &sources
    matches: |
      select *, unnest(['*/*', left_corpus]) as other_corpus
      from leaked_documents
      where left_bundle <> right_bundle
  sql: |
    select
        corpus, right_bundle, other_corpus, document_id, left_bundle, left_document_id, reason, similarity,
        document_key, left_document_key
    from matches
    qualify row_number() over (partition by other_corpus, document_key order by similarity desc, left_bundle) = 1

leak_totals:
  by: corpus
  order: is_tested desc, right_bundle, other_corpus <> '*/*', share desc, other_corpus
  steps: *sources
  sql: |
    select
        corpus, right_bundle, split, other_corpus, count(distinct document_key) as leaked, documents,
        count(distinct document_key) / documents as share,
        right_bundle in (select right_bundle from comparisons where is_headline) as is_tested,
        other_corpus not in (corpus, '*/*') as is_other_corpus
    from matches
    join (select distinct right_bundle, documents from leakage_matrix) using (right_bundle)
    group by corpus, right_bundle, split, other_corpus, documents

exclusions:
  by: test_corpus
  cap: 200
  main_cap: 5000
  main: test_bundle in (select right_bundle from comparisons where is_headline)
  per: test_bundle
  order: >-
    test_bundle not in (select right_bundle from comparisons where is_headline), test_bundle, bundle, document_id,
    test_document_id, reason, similarity, pmid
  sql: |
    select
        test_corpus, test_bundle, bundle, corpus, split, document_id, pmid, reason, similarity, test_document_id
    from exclusion_list
    join (select bundle as test_bundle, corpus as test_corpus from bundles where kind = 'split') using (test_bundle)

pile_totals:
  by: corpus
  order: pile, test_bundle
  sql: |
    select
        corpus, pile, bundle as test_bundle, split, count(*) filter (is_contained) as contained,
        count(*) as documents, count(*) filter (is_contained) / count(*) as share,
        count(*) filter (is_contained is null or grams = 0) as not_sought, bool_or(is_contained) is true as has_any
    from contained_documents
    group by corpus, pile, bundle, split

contained_documents:
  by: corpus
  cap: 1000
  per: pile, test_bundle
  order: pile, test_bundle, share desc, document_id, document_key
  opens: true
  sql: |
    select corpus, pile, bundle as test_bundle, document_id, share, file, record, document_key
    from contained_documents
    where is_contained
