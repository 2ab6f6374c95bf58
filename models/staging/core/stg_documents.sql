-- One row per stored document, without its text: whether it repeats an earlier one of its split.
{{ config(meta={'local': true}) }}

with documents as (

    select * from {{ source('raw', 'documents') }}

)

select
    document_key,
    corpus,
    split,
    document_id,
    has_own_id,
    text_hash,
    file,
    line,
    cast(row_number() over same_id as int) as occurrence,
    has_own_id and row_number() over same_id_and_text > 1 as is_repeat,
    first_value(document_key) over same_id as first_key,
    first_value(document_key) over same_id_and_text as first_key_with_text
from documents
window
    same_id as (partition by corpus, split, document_id order by file_order, document_order),
    same_id_and_text as (
        partition by corpus, split, document_id, text_hash order by file_order, document_order
    )
