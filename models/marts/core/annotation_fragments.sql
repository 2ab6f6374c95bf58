-- One row per fragment of an annotation; a continuous annotation has one.
{{ config(materialized='view', meta={'local': true}) }}

with annotations as (

    select * from {{ ref('annotations') }}

),

fragments as (

    select * from {{ ref('stg_fragments') }}

)

select
    annotations.annotation_key,
    annotations.document_key,
    annotations.corpus,
    annotations.split,
    coalesce(fragments.fragment_index, 0) as fragment_index,
    coalesce(fragments.span_start, annotations.span_start) as span_start,
    coalesce(fragments.span_end, annotations.span_end) as span_end
from annotations
left join fragments
    on
        annotations.document_key = fragments.document_key
        and annotations.annotation_index = fragments.annotation_index
