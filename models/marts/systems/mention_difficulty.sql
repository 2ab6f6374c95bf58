-- One row per bundle, set of documents, scope and gold span: how many of the runs find it.
{{ config(materialized='view') }}

with outcomes as (

    select * from {{ ref('int_run_outcomes') }}

),

runs as (

    select * from {{ ref('int_runs') }}

),

documents as (

    select * from {{ ref('int_documents') }}

),

counted as (

    select
        runs.bundle,
        runs.document_set,
        outcomes.scope,
        outcomes.document_key,
        outcomes.label,
        outcomes.span_start,
        outcomes.span_end,
        min(outcomes.mention) as mention,
        {{ most_familiar('outcomes.stratum') }} as stratum,
        count(*) as runs,
        count(*) filter (where outcomes.outcome in ('correct', 'wrong_link')) as runs_right
    from outcomes
    inner join runs on outcomes.run_key = runs.run_key
    where outcomes.span is not null
    group by
        runs.bundle, runs.document_set, outcomes.scope, outcomes.document_key, outcomes.label, outcomes.span,
        outcomes.span_start, outcomes.span_end

)

select
    counted.bundle,
    counted.document_set,
    counted.scope,
    counted.document_key,
    documents.document_id,
    counted.label,
    counted.mention,
    counted.span_start,
    counted.span_end,
    counted.stratum,
    counted.runs,
    counted.runs_right,
    case counted.runs_right when 0 then 'none' when counted.runs then 'all' else 'some' end as found_by
from counted
inner join documents on counted.document_key = documents.document_key
