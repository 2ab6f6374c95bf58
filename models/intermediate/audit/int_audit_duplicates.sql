-- Finds a span that is annotated more than once with one label.
{{ config(materialized='ephemeral') }}

with crowded_spans as (

    select * from {{ ref('int_crowded_spans') }}

),

senses as (

    select * from {{ ref('int_audit_senses') }}

),

-- The mention tells apart discontinuous annotations that share their outer ends.
duplicates as (

    select
        annotations.document_key,
        max(annotations.annotation_index) as annotation_index,
        count(*) as annotations,
        count(distinct coalesce(senses.concepts, '')) as links
    from {{ ref('int_audit_annotations') }} as annotations
    inner join crowded_spans
        on
            annotations.document_key = crowded_spans.document_key
            and annotations.span_start = crowded_spans.span_start
            and annotations.span_end = crowded_spans.span_end
    inner join senses on annotations.sense_key = senses.sense_key
    group by
        annotations.document_key, annotations.span_start, annotations.span_end, senses.label, senses.mention
    having count(*) > 1

)

select
    'duplicate_span' as kind,
    case when links < annotations then 0.9 else 0.3 end as score,
    document_key,
    annotation_index,
    cast(null as int) as span_start,
    cast(null as int) as span_end,
    annotations as occurrences,
    'the span has this label ' || cast(annotations as string) || ' times'
    || case when links < annotations then '' else ', with different links' end as detail,
    {{ suggestion("case when links = 1 then 'remove' end") }}
from duplicates
