-- One row per run that is compared with labels, gold label and predicted label.
{{ config(materialized='view', meta={'local': true}) }}

with outcomes as (

    select * from {{ ref('int_run_outcomes') }}

),

runs as (

    select * from {{ ref('int_runs') }}

)

select
    runs.run_key,
    runs.system,
    runs.run,
    runs.bundle,
    outcomes.label,
    outcomes.predicted_label,
    count(*) as annotations
from outcomes
inner join runs on outcomes.run_key = runs.run_key
where outcomes.scope = 'all' and runs.compares_labels
group by runs.run_key, runs.system, runs.run, runs.bundle, outcomes.label, outcomes.predicted_label
