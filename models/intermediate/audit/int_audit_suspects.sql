-- One row per suspect of any kind. It has a span only if it is about bare text.
{{ config(materialized='ephemeral') }}

with suspects as (

    select * from {{ ref('int_suspects_within') }}
    union all
    select * from {{ ref('int_suspects_by_terminology') }}
    union all
    select * from {{ ref('int_suspects_by_phrases') }}
    union all
    select * from {{ ref('int_suspects_by_copies') }}
    union all
    select * from {{ ref('int_suspects_by_systems') }}

)

select
    corpus, kind, score, document_key, annotation_index, span_start, span_end, occurrences, detail,
    suggested_fix, suggested_start, suggested_end, suggested_label, suggested_link
from suspects
