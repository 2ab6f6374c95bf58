-- One row per document that the convention counts.
{{ config(materialized='view', meta={'local': true}) }}

with documents as (

    select * from {{ ref('int_documents') }}

)

select
    document_key,
    corpus,
    split,
    document_id,
    occurrence,
    pmid,
    pmcid,
    doi,
    passages,
    sentences,
    tokens,
    file,
    line,
    has_own_id,
    is_sentence
from documents
