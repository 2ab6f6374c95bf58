-- One row per token of a split that takes part in a comparison.
with texts as (

    select * from {{ ref('stg_document_texts') }}

),

documents as (

    select * from {{ ref('int_documents') }}

),

bundles as (

    select * from {{ ref('int_bundles') }}

),

comparisons as (

    select * from {{ ref('int_comparisons') }}

),

compared_splits as (

    select distinct corpus, split
    from bundles
    where
        bundle in (select comparisons.left_bundle from comparisons)
        or bundle in (select comparisons.right_bundle from comparisons)

),

compared_documents as (

    select documents.document_key
    from documents
    inner join compared_splits
        on documents.corpus = compared_splits.corpus and documents.split = compared_splits.split

),

-- The token pattern is slow, so it is applied once to each distinct piece between spaces.
pieces as (

    select corpus, split, {{ each(split_on_spaces('coalesce(token_text, text)')) }} as piece
    from texts
    where document_key in (select compared_documents.document_key from compared_documents)

),

piece_counts as (

    select corpus, split, piece, count(*) as occurrences
    from pieces
    group by corpus, split, piece

),

tokens as (

    select corpus, split, occurrences, {{ each(tokens('piece')) }} as token
    from piece_counts

)

select corpus, split, token, {{ total('occurrences') }} as occurrences
from tokens
group by corpus, split, token
