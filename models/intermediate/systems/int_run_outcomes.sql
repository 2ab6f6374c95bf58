-- One row per run, scope, and pair of spans, unpaired gold span or unpaired prediction.
{{ config(meta={'local': true}) }}

with spans as (

    select * from {{ ref('int_run_spans') }}

),

matches as (

    select * from {{ ref('int_span_matches') }}
    where scheme = 'outcome'

),

gold as (

    select spans.*, matches.predicted_number
    from spans
    left join matches
        on
            spans.run_key = matches.run_key
            and spans.scope = matches.scope
            and spans.span_number = matches.gold_number
    where spans.is_gold

),

predicted as (

    select * from spans
    where not is_gold

)

select
    coalesce(gold.run_key, predicted.run_key) as run_key,
    coalesce(gold.scope, predicted.scope) as scope,
    coalesce(gold.document_key, predicted.document_key) as document_key,
    case
        when predicted.span is null then 'missed'
        when gold.span is null then 'spurious'
        when gold.span <> predicted.span then 'wrong_boundary'
        when gold.compared_label <> predicted.compared_label then 'wrong_label'
        when gold.judges_links and (gold.links is distinct from predicted.links) then 'wrong_link'
        else 'correct'
    end as outcome,
    gold.label,
    predicted.label as predicted_label,
    gold.mention,
    predicted.mention as predicted_mention,
    gold.span,
    gold.span_start,
    gold.span_end,
    predicted.span_start as predicted_start,
    predicted.span_end as predicted_end,
    array_sort(array_distinct(flatten(gold.links))) as concepts,
    array_sort(array_distinct(flatten(predicted.links))) as predicted_concepts,
    gold.stratum
from gold
full outer join predicted
    on
        gold.run_key = predicted.run_key
        and gold.scope = predicted.scope
        and gold.predicted_number = predicted.span_number
