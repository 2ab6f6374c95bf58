-- One row per document that the convention counts, with its tokens and words and without its text.
{{ config(meta={'local': true}) }}
{% set body = 'coalesce(token_text, text)' %}

with documents as (

    select * from {{ ref('stg_document_texts') }}

),

repeats as (

    select * from {{ ref('stg_documents') }}

),

measured as (

    select
        document_key,
        pmid,
        pmcid,
        doi,
        alias,
        year,
        journal,
        is_sentence,
        passages,
        sentences,
        file_order,
        document_order,
        {{ token_count(body) }} as tokens,
        case when not {{ is_plain_text(body) }} then {{ list_size(words_of_any_script(body)) }} end as words
    from documents

)

select
    repeats.document_key,
    repeats.corpus,
    repeats.split,
    repeats.document_id,
    repeats.occurrence,
    repeats.has_own_id,
    measured.is_sentence,
    measured.pmid,
    measured.pmcid,
    measured.doi,
    measured.alias,
    measured.year,
    measured.journal,
    measured.passages,
    measured.sentences,
    coalesce(case when {{ convention() }} = 'strict' then measured.words end, measured.tokens) as tokens,
    coalesce(measured.words, measured.tokens) as words,
    measured.words is null as is_plain_text,
    repeats.text_hash,
    repeats.file,
    repeats.line,
    measured.file_order,
    measured.document_order
from repeats
inner join measured on repeats.document_key = measured.document_key
where not repeats.is_repeat or {{ convention() }} = 'paper'
