-- One row per token of a split.
{{ config(meta={'local': true}) }}

with texts as (

    select * from {{ ref('stg_document_texts') }}

),

documents as (

    select * from {{ ref('int_documents') }}

),

-- The token pattern is slow, so it is applied once to each distinct piece between spaces.
pieces as (

    select corpus, split, {{ each(split_on_spaces('coalesce(token_text, text)')) }} as piece
    from texts
    where document_key in (select documents.document_key from documents)

),

piece_counts as (

    select corpus, split, piece, count(*) as occurrences
    from pieces
    group by corpus, split, piece

),

tokens as (

    select corpus, split, occurrences, {{ each(counted_tokens('piece')) }} as token
    from piece_counts

)

select corpus, split, token, {{ total('occurrences') }} as occurrences
from tokens
group by corpus, split, token
