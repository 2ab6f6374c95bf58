-- One row per corpus.
{{ config(meta={'local': true}) }}

with corpora as (

    select * from {{ ref('stg_corpora') }}

),

splits as (

    select corpus, count(*) as splits
    from {{ ref('stg_splits') }}
    group by corpus

),

units as (

    select corpus, bool_or(is_sentence) as has_sentences
    from {{ ref('int_documents') }}
    group by corpus

)

select
    corpora.corpus,
    coalesce(corpora.title, corpora.corpus) as title,
    corpora.recipe,
    corpora.format,
    coalesce(corpora.document_type, case when units.has_sentences then 'sentences' else 'documents' end)
        as document_type,
    splits.splits,
    corpora.licence,
    corpora.citation,
    corpora.caveat
from corpora
left join splits on corpora.corpus = splits.corpus
left join units on corpora.corpus = units.corpus
