-- One row per run that ranks candidates, scope, and gold span with a concept.
-- place is that of the first candidate, for the same span under any label, that has one of its concepts.
{{ config(materialized='view', meta={'local': true}) }}

with candidates as (

    select * from {{ ref('stg_predicted_candidates') }}

),

predictions as (

    select * from {{ ref('int_ruled_predictions') }}

),

links as (

    select * from {{ ref('int_run_links') }}

),

spans as (

    select * from {{ ref('int_run_spans') }}

),

offered as (

    select
        predictions.run_key,
        predictions.document_key,
        cast(predictions.pieces as string) as span,
        candidates.place,
        links.concepts
    from candidates
    inner join predictions
        on
            candidates.run_key = predictions.run_key
            and candidates.prediction_index = predictions.prediction_index
    inner join links on candidates.run_key = links.run_key and candidates.link = links.link
    where not links.is_gold and not predictions.is_dropped

)

select
    spans.run_key,
    spans.scope,
    spans.document_key,
    spans.label,
    spans.stratum,
    min(offered.place) filter (where {{ has_any('offered.concepts', 'flatten(spans.links)') }}) as place
from spans
left join offered
    on
        spans.run_key = offered.run_key
        and spans.document_key = offered.document_key
        and spans.span = offered.span
where
    spans.is_gold
    and spans.links is not null
    and spans.run_key in (select candidates.run_key from candidates)
group by spans.run_key, spans.scope, spans.span_number, spans.document_key, spans.label, spans.stratum
