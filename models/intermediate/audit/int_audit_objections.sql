-- Finds where at least two stored systems, and most of those that can judge, depart from the gold in one way.
{{ config(materialized='ephemeral') }}

with objections as (

    select * from {{ ref('int_system_objections') }}

),

annotations as (

    select annotations.*, senses.label
    from {{ ref('int_audit_annotations') }} as annotations
    inner join {{ ref('int_audit_senses') }} as senses on annotations.sense_key = senses.sense_key

),

upheld as (

    select
        objections.*,
        min(annotations.annotation_index) over (
            partition by objections.document_key, objections.span_start, objections.span_end, objections.label
        ) as annotation_index
    from objections
    left join annotations
        on
            objections.document_key = annotations.document_key
            and objections.span_start = annotations.span_start
            and objections.span_end = annotations.span_end
            and objections.label = annotations.label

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
