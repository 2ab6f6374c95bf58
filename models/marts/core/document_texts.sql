-- One row per document that the convention counts, with its text.
{{ config(materialized='view', meta={'local': true}) }}

with documents as (

    select * from {{ ref('int_documents') }}

),

texts as (

    select * from {{ ref('stg_document_texts') }}

)

select documents.document_key, documents.corpus, documents.split, documents.document_id, texts.text
from documents
inner join texts on documents.document_key = texts.document_key
