-- Finds where at least two stored systems, and most of those that can judge, depart from the gold in one way.
{{ config(materialized='ephemeral') }}

with outcomes as (

    select
        run_key, system, document_key, outcome, label, span_start, span_end,
        predicted_label, predicted_start, predicted_end, predicted_concepts
    from {{ ref('system_outcomes') }}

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
        case when outcome = 'wrong_link' then nullif(predicted_concepts, '') end as new_link
    from outcomes
    where outcome <> 'correct' and (outcome <> 'wrong_link' or predicted_concepts <> '')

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
    inner join {{ ref('system_documents') }} as scored on objections.document_key = scored.document_key
    inner join abilities on scored.run_key = abilities.run_key
    left join numbered on objections.objection = numbered.objection and scored.run_key = numbered.run_key
    where coalesce(abilities.label = coalesce(objections.new_label, objections.label), true)
    group by objections.objection, scored.system

),

tallies as (

    select objection, count(case when agrees then 1 end) as agreeing, count(*) as systems
    from judges
    group by objection

),

annotations as (

    select annotations.*, senses.label
    from {{ ref('int_audit_annotations') }} as annotations
    inner join {{ ref('int_audit_senses') }} as senses on annotations.sense_key = senses.sense_key

),

upheld as (

    select
        objections.*,
        tallies.agreeing,
        tallies.systems,
        min(annotations.annotation_index) over (partition by objections.objection) as annotation_index
    from objections
    inner join tallies on objections.objection = tallies.objection
    left join annotations
        on
            objections.document_key = annotations.document_key
            and objections.span_start = annotations.span_start
            and objections.span_end = annotations.span_end
            and objections.label = annotations.label
    where tallies.agreeing >= 2 and 2 * tallies.agreeing > tallies.systems

)

-- Systems miss the same hard mentions, so a shared miss says less than a shared answer.
select distinct
    'systems_disagree' as kind,
    case when outcome = 'missed' then 0.25 else 0.6 end * {{ ratio('agreeing', 'systems + 1') }} as score,
    document_key,
    annotation_index,
    case when outcome = 'spurious' then span_start end as span_start,
    case when outcome = 'spurious' then span_end end as span_end,
    1 as occurrences,
    cast(agreeing as string) || ' of ' || cast(systems as string) || ' systems ' || case outcome
        when 'spurious' then 'annotate it'
        when 'missed' then 'leave it bare'
        when 'wrong_boundary' then 'give it the same other ends'
        when 'wrong_label' then 'label it ' || new_label
        else 'link it to ' || new_link
    end as detail,
    {{ suggestion(
        "case outcome when 'missed' then 'remove' when 'wrong_boundary' then 'move'"
        ~ " when 'wrong_label' then 'relabel' when 'wrong_link' then 'relink'"
        ~ " else case when new_label is not null then 'add' end end",
        start='new_start', end='new_end', label='new_label', link='new_link'
    ) }}
from upheld
where (outcome = 'spurious') = (annotation_index is null)
