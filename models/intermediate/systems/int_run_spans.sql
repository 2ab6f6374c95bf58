-- One row per run, scope, side and distinct label and span, numbered in the order of the text.
{{ config(meta={'local': true}) }}

with annotations as (

    select * from {{ ref('int_run_annotations') }}

),

spans as (

    select
        run_key,
        scope,
        is_gold,
        document_key,
        compared_label,
        span,
        min(label) as label,
        min(mention) as mention,
        any_value(pieces) as pieces,
        {{ sorted_set('concepts') }} as links,
        bool_or(judges_links) as judges_links,
        {{ most_familiar('stratum') }} as stratum
    from annotations
    where span is not null
    group by run_key, scope, is_gold, document_key, compared_label, span

),

bounded as (

    select
        *,
        {{ item_at(item_at('pieces', 1), 1) }} as span_start,
        {{ greatest_item('flatten(pieces)') }} as span_end
    from spans

)

select
    *,
    row_number() over (
        partition by run_key, scope order by document_key, span_start, span_end, compared_label, span, is_gold
    ) as span_number
from bounded
