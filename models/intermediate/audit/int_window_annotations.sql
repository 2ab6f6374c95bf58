-- One row per annotation and window from which a searched string can reach it.
{{ config(materialized='ephemeral') }}

-- A span outside its text may claim any length, hence the cap.
select
    document_key,
    annotation_index,
    sense_key,
    span_start,
    span_end,
    is_plain,
    {{ each(whole_numbers(
        window_of('greatest(span_start, ' ~ window_margin() ~ ') - ' ~ window_margin()),
        'least(' ~ window_of('greatest(span_end, span_start, 0)') ~ ', '
        ~ window_of('greatest(span_start, 0)') ~ ' + 25)'
    )) }} as window_index
from {{ ref('int_audit_annotations') }}
