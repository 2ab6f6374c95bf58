-- One row per system, bundle, scope and measure.
-- Only systems that are scored on the same documents are ranked together.
{% set board = 'partition by bundle, scope, measure, document_set' -%}

with scores as (

    select * from {{ ref('system_scores') }}

),

runs as (

    select * from {{ ref('system_runs') }}

),

by_run as (

    select
        run_key,
        scope,
        measure,
        max(precision) filter (where slice_kind = 'all') as precision,
        max(recall) filter (where slice_kind = 'all') as recall,
        max(f1) filter (where slice_kind = 'all') as f1,
        max(f1) filter (where slice_kind = 'leakage' and slice = 'not_leaked') as unleaked_f1,
        max(f1) filter (where slice_kind = 'contamination' and slice = 'not_contained') as uncontained_f1,
        max(recall) filter (where slice_kind = 'novelty') as unseen_recall
    from scores
    group by run_key, scope, measure

),

-- Rounded, so that equal scores share a rank whatever the order of the sum.
means as (

    select
        runs.system,
        runs.bundle,
        by_run.scope,
        by_run.measure,
        runs.document_set,
        max(runs.documents) as documents,
        bool_and(runs.compares_labels) as compares_labels,
        count(*) as runs,
        round(avg(by_run.precision), 14) as precision_mean,
        round(avg(by_run.recall), 14) as recall_mean,
        round(avg(by_run.f1), 14) as f1_mean,
        round(stddev_samp(by_run.f1), 14) as f1_stdev,
        round(avg(by_run.unleaked_f1), 14) as unleaked_f1_mean,
        round(avg(by_run.uncontained_f1), 14) as uncontained_f1_mean,
        round(avg(by_run.unseen_recall), 14) as unseen_recall_mean
    from by_run
    inner join runs on by_run.run_key = runs.run_key
    group by runs.system, runs.bundle, by_run.scope, by_run.measure, runs.document_set

)

select
    system,
    bundle,
    scope,
    measure,
    document_set,
    documents,
    compares_labels,
    runs,
    precision_mean,
    recall_mean,
    f1_mean,
    f1_stdev,
    rank() over ({{ board }} order by f1_mean desc) as rank,
    unleaked_f1_mean,
    case
        when unleaked_f1_mean is not null
            then rank() over ({{ board }} order by unleaked_f1_mean desc)
    end as unleaked_rank,
    unseen_recall_mean,
    case
        when unseen_recall_mean is not null
            then rank() over ({{ board }} order by unseen_recall_mean desc)
    end as unseen_rank,
    uncontained_f1_mean,
    case
        when uncontained_f1_mean is not null
            then rank() over ({{ board }} order by uncontained_f1_mean desc)
    end as uncontained_rank,
    {{ convention() }} as convention
from means
