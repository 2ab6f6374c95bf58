-- One row per annotation whose span starts or ends inside a word.
{{ config(meta={'local': true}) }}

with annotations as (

    select * from {{ ref('stg_annotations') }}

),

-- What the readers found holds where words are tokens. In other documents the text is looked at again.
documents as (

    select document_key from {{ ref('int_documents') }}
    where not is_plain_text

),

passages as (

    select * from {{ ref('stg_passages') }}

),

windows as (

    select * from {{ ref('int_windows') }}

),

ends as (

    {% for place in ('span_start', 'span_end') %}
        select corpus, document_key, annotation_index, {{ place }} as place
        from annotations
        where {{ place }} > 0 and document_key in (select documents.document_key from documents)
        {{ 'union all' if not loop.last }}
    {% endfor %}

),

sides as (

    select
        ends.corpus,
        ends.document_key,
        ends.annotation_index,
        substr(windows.text, greatest(ends.place - windows.window_start - 7, 1), least(ends.place, 8))
            as text_before,
        substr(windows.text, ends.place - windows.window_start + 1, 1) as text_after
    from ends
    inner join windows
        on ends.document_key = windows.document_key and {{ window_of('ends.place') }} = windows.window_index
    where not exists (
        select 1 from passages
        where passages.document_key = ends.document_key and passages.span_start = ends.place
    )

)

select distinct corpus, document_key, annotation_index
from sides
where {{ is_inside_word('text_before', 'text_after') }}

union all

select corpus, document_key, annotation_index
from annotations
where cuts_word and document_key not in (select documents.document_key from documents)
