-- One row per run, and pair of spans, unpaired gold span or unpaired prediction, of any label.
{{ config(materialized='view', meta={'local': true}) }}

with outcomes as (

    select * from {{ ref('system_scope_outcomes') }}

)

select
    run_key, system, run, bundle, document_key, document_id, outcome, label, predicted_label, mention,
    predicted_mention, span_start, span_end, predicted_start, predicted_end, concepts, predicted_concepts,
    stratum, string_errors, context
from outcomes
where scope = 'all'
