-- One row per passage of a document that the convention counts.
{{ config(materialized='view', meta={'local': true}) }}

with passages as (

    select * from {{ ref('stg_passages') }}

),

texts as (

    select * from {{ ref('stg_document_texts') }}

),

documents as (

    select * from {{ ref('int_documents') }}

)

select
    passages.document_key,
    passages.passage_index,
    documents.corpus,
    documents.split,
    documents.document_id,
    passages.passage_type,
    passages.span_start,
    passages.span_end,
    substr(texts.text, passages.span_start + 1, passages.span_end - passages.span_start) as text
from passages
inner join documents on passages.document_key = documents.document_key
inner join texts on passages.document_key = texts.document_key
