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
  cap: 12
  per: right_bundle, left_bundle
  order: >-
    left_bundle = right_bundle, left_bundle[:length(corpus) + 1] <> corpus || '/', right_bundle desc,
    left_bundle, similarity desc, document_id, left_document_id, reason
  sql: |
    select corpus, right_bundle, left_bundle, document_id, left_document_id, reason, similarity
    from leaked_documents

leaks_between_splits:
  by: corpus
  leaks: true
  order: share desc, left_bundle, right_bundle, kind
  sql: |
    select
        leaked.corpus, left_bundle, right_bundle, left_split, split,
        case
            when reason = 'same_article' then 'same_article'
            when is_sentence then 'sentence'
            when reason = 'near_duplicate' then 'near_duplicate'
            else 'same'
        end as kind,
        count(*) as leaked, documents, count(*) / documents as share
    from leaked_documents as leaked
    join comparisons using (left_bundle, right_bundle)
    join leakage_matrix using (left_bundle, right_bundle)
    where comparisons.corpus is not null
    group by leaked.corpus, left_bundle, right_bundle, left_split, split, kind, documents

leaks_between_corpora:
  by: corpus
  order: share desc, other_corpus
  sql: |
    with tested as (
        select right_bundle, documents
        from comparisons
        join corpus_summary on right_bundle = bundle and scope = (select min(scope) from scopes)
        where is_headline
    )
    select
        corpus, right_bundle, split, left_corpus as other_corpus, min(left_bundle) as left_bundle,
        count(distinct document_key) as leaked, documents, count(distinct document_key) / documents as share
    from leaked_documents
    join tested using (right_bundle)
    where left_corpus <> corpus
    group by corpus, right_bundle, split, left_corpus, documents
