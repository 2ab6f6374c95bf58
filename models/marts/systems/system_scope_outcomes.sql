-- One row per run, scope, and pair of spans, unpaired gold span or unpaired prediction.
{{ config(materialized='view', meta={'local': true}) }}

with outcomes as (

    select * from {{ ref('int_run_outcomes') }}

),

runs as (

    select * from {{ ref('int_runs') }}

),

texts as (

    select * from {{ ref('stg_document_texts') }}

),

counted as (

    select
        *,
        greatest(least(span_start, predicted_start), 0) as first_place,
        greatest(span_end, predicted_end, 0) as last_place,
        count(*) filter (where outcome <> 'correct') over (
            partition by run_key, scope, {{ lowercase('coalesce(mention, predicted_mention)') }}
        ) as string_errors
    from outcomes

)

select
    runs.run_key,
    runs.system,
    runs.run,
    runs.bundle,
    counted.scope,
    counted.document_key,
    texts.document_id,
    counted.outcome,
    counted.label,
    counted.predicted_label,
    counted.mention,
    counted.predicted_mention,
    counted.span_start,
    counted.span_end,
    counted.predicted_start,
    counted.predicted_end,
    array_to_string(counted.concepts, '|') as concepts,
    array_to_string(counted.predicted_concepts, '|') as predicted_concepts,
    counted.stratum,
    counted.string_errors,
    array_slice(
        texts.text, greatest(counted.first_place - 59, 1), cast(counted.last_place as bigint) + 60
    ) as context
from counted
inner join runs on counted.run_key = runs.run_key
inner join texts on counted.document_key = texts.document_key
