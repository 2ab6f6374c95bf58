-- One row per run, scope and wrong link on a right span: how far its concept lies from the gold's.
-- Of several concepts on a side, the nearest two count.
{{ config(materialized='view', meta={'local': true}) }}

with recursive outcomes as (

    select * from {{ ref('int_run_outcomes') }}

),

runs as (

    select * from {{ ref('int_runs') }}

),

documents as (

    select * from {{ ref('int_run_documents') }}

),

terminologies as (

    select * from {{ ref('stg_terminologies') }}

),

wrong as (

    select * from outcomes
    where
        outcome = 'wrong_link'
        and {{ list_size('concepts') }} > 0
        and {{ list_size('predicted_concepts') }} > 0

),

with_gold as (

    select *, {{ each('concepts') }} as concept from wrong

),

pairs as (

    select *, {{ each('predicted_concepts') }} as predicted_concept from with_gold

),

parents as (

    select identifier, parent from {{ ref('concept_parents') }}
    where
        terminology in (
            select terminologies.terminology from terminologies
            where terminologies.is_latest
        )

),

ancestors as (

    select distinct concept, concept as ancestor, 0 as steps
    from (select {{ each('concat(concepts, predicted_concepts)') }} as concept from wrong) as used

    union all

    -- The limit ends the climb in a hierarchy that has a cycle.
    select distinct ancestors.concept, parents.parent as ancestor, ancestors.steps + 1 as steps
    from ancestors
    inner join parents on ancestors.ancestor = parents.identifier
    where ancestors.steps < 32

),

distinct_pairs as (

    select distinct concept, predicted_concept from pairs
    where concept <> predicted_concept

),

sides as (

    select *, {{ each(list_from(['concept', 'predicted_concept'])) }} as side from distinct_pairs

),

climbs as (

    select
        sides.concept,
        sides.predicted_concept,
        min(case when sides.side = sides.concept then ancestors.steps end) as gold_steps,
        min(case when sides.side <> sides.concept then ancestors.steps end) as predicted_steps
    from sides
    inner join ancestors on sides.side = ancestors.concept
    group by sides.concept, sides.predicted_concept, ancestors.ancestor

),

paths as (

    select
        concept,
        predicted_concept,
        min(gold_steps + predicted_steps) as distance,
        case
            when min(predicted_steps) = 0 then 'broader'
            when min(gold_steps) = 0 then 'narrower'
            else 'related'
        end as relation
    from climbs
    where gold_steps is not null and predicted_steps is not null
    group by concept, predicted_concept

),

ranked as (

    select
        runs.run_key,
        runs.system,
        runs.run,
        runs.bundle,
        pairs.scope,
        documents.document_id,
        pairs.mention,
        pairs.span_start,
        pairs.concept,
        pairs.predicted_concept,
        case
            when {{ has_any('pairs.concepts', 'pairs.predicted_concepts') }} then 'partly_right'
            else coalesce(paths.relation, 'unconnected')
        end as relation,
        case
            when {{ has_any('pairs.concepts', 'pairs.predicted_concepts') }} then 0
            else paths.distance
        end as distance,
        row_number() over (
            partition by pairs.run_key, pairs.scope, pairs.document_key, pairs.label, pairs.span
            order by
                pairs.concept <> pairs.predicted_concept, paths.distance nulls last, pairs.concept,
                pairs.predicted_concept
        ) as place
    from pairs
    inner join runs on pairs.run_key = runs.run_key
    inner join documents on pairs.run_key = documents.run_key and pairs.document_key = documents.document_key
    left join paths
        on pairs.concept = paths.concept and pairs.predicted_concept = paths.predicted_concept

)

select
    run_key, system, run, bundle, scope, document_id, mention, span_start, concept, predicted_concept,
    relation, distance
from ranked
where place = 1
