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
        count(nullif(outcome, 'correct')) over (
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
    {{ joined('counted.concepts', '|') }} as concepts,
    {{ joined('counted.predicted_concepts', '|') }} as predicted_concepts,
    counted.stratum,
    counted.string_errors,
    substr(
        texts.text,
        greatest(counted.first_place - 59, 1),
        greatest(
            least(counted.last_place, length(texts.text)) + 61 - greatest(counted.first_place - 59, 1), 0
        )
    ) as context
from counted
inner join runs on counted.run_key = runs.run_key
inner join texts on counted.document_key = texts.document_key
