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
    where outcome = 'wrong_link' and len(concepts) > 0 and len(predicted_concepts) > 0

),

with_gold as (

    select *, unnest(concepts) as concept from wrong

),

pairs as (

    select *, unnest(predicted_concepts) as predicted_concept from with_gold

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
    from (select unnest(list_concat(concepts, predicted_concepts)) as concept from wrong) as used

    union distinct

    -- The limit ends the climb in a hierarchy that has a cycle.
    select ancestors.concept, parents.parent as ancestor, ancestors.steps + 1 as steps
    from ancestors
    inner join parents on ancestors.ancestor = parents.identifier
    where ancestors.steps < 64

),

distinct_pairs as (

    select distinct concept, predicted_concept from pairs
    where concept <> predicted_concept

),

paths as (

    select
        distinct_pairs.concept,
        distinct_pairs.predicted_concept,
        min(of_gold.steps + of_predicted.steps) as distance,
        case
            when min(of_predicted.steps) = 0 then 'broader'
            when min(of_gold.steps) = 0 then 'narrower'
            else 'related'
        end as relation
    from distinct_pairs
    inner join ancestors as of_gold on distinct_pairs.concept = of_gold.concept
    inner join ancestors as of_predicted
        on
            distinct_pairs.predicted_concept = of_predicted.concept
            and of_gold.ancestor = of_predicted.ancestor
    group by distinct_pairs.concept, distinct_pairs.predicted_concept

)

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
        when list_has_any(pairs.concepts, pairs.predicted_concepts) then 'partly_right'
        else coalesce(paths.relation, 'unconnected')
    end as relation,
    case
        when list_has_any(pairs.concepts, pairs.predicted_concepts) then 0
        else paths.distance
    end as distance
from pairs
inner join runs on pairs.run_key = runs.run_key
inner join documents on pairs.run_key = documents.run_key and pairs.document_key = documents.document_key
left join paths on pairs.concept = paths.concept and pairs.predicted_concept = paths.predicted_concept
qualify row_number() over (
    partition by pairs.run_key, pairs.scope, pairs.document_key, pairs.label, pairs.span
    order by pairs.concept <> pairs.predicted_concept, paths.distance, pairs.concept, pairs.predicted_concept
) = 1
