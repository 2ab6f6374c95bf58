-- One row per way in which at least two systems, and most of those that can judge, depart from the gold.
with runs as (

    select run_key, system from {{ ref('int_runs') }}

),

outcomes as (

    select outcomes.*, runs.system
    from {{ ref('int_run_outcomes') }} as outcomes
    inner join runs on outcomes.run_key = runs.run_key
    where outcomes.scope = 'all'

),

scored as (

    select documents.run_key, documents.document_key, runs.system
    from {{ ref('int_run_documents') }} as documents
    inner join runs on documents.run_key = runs.run_key

),

-- A run judges the labels that it predicts somewhere; one without labels judges all.
abilities as (

    select distinct run_key, predicted_label as label
    from outcomes
    where outcome <> 'missed'

),

votes as (

    select
        run_key,
        system,
        document_key,
        outcome,
        coalesce(label, predicted_label) as label,
        coalesce(span_start, predicted_start) as span_start,
        coalesce(span_end, predicted_end) as span_end,
        case when outcome = 'wrong_boundary' then predicted_start end as new_start,
        case when outcome = 'wrong_boundary' then predicted_end end as new_end,
        case when outcome in ('wrong_label', 'spurious') then predicted_label end as new_label,
        case when outcome = 'wrong_link' then {{ joined('predicted_concepts', '|') }} end as new_link
    from outcomes
    where outcome <> 'correct' and (outcome <> 'wrong_link' or {{ list_size('predicted_concepts') }} > 0)

),

{% set objection = 'document_key, outcome, label, span_start, span_end, '
    ~ 'new_start, new_end, new_label, new_link' %}

numbered as (

    select *, dense_rank() over (order by {{ objection }}) as objection from votes

),

objections as (

    select objection, {{ objection }}
    from numbered
    group by objection, {{ objection }}
    having count(distinct system) >= 2

),

-- A system with several runs takes the side of most of them.
judges as (

    select
        objections.objection,
        scored.system,
        2 * count(distinct numbered.run_key) > count(distinct scored.run_key) as agrees
    from objections
    inner join scored on objections.document_key = scored.document_key
    inner join abilities on scored.run_key = abilities.run_key
    left join numbered on objections.objection = numbered.objection and scored.run_key = numbered.run_key
    where coalesce(abilities.label = coalesce(objections.new_label, objections.label), true)
    group by objections.objection, scored.system

),

tallies as (

    select objection, count(case when agrees then 1 end) as agreeing, count(*) as systems
    from judges
    group by objection

)

select
    objections.document_key,
    objections.outcome,
    objections.label,
    objections.span_start,
    objections.span_end,
    objections.new_start,
    objections.new_end,
    objections.new_label,
    objections.new_link,
    tallies.agreeing,
    tallies.systems
from objections
inner join tallies on objections.objection = tallies.objection
where tallies.agreeing >= 2 and 2 * tallies.agreeing > tallies.systems
