-- Finds an annotation that is only a part of the name of another concept.
{{ config(materialized='ephemeral') }}

with nested as (

    select
        places.document_key,
        places.annotation_index,
        places.span_start,
        places.span_end,
        names.form,
        names.label,
        names.identifier,
        names.is_expected,
        senses.label as own_label,
        case
            when places.inner_annotations > 1 then null
            when names.is_expected then 'move'
            else 'remove'
        end as fix,
        row_number() over (
            partition by places.document_key, places.annotation_index
            order by length(names.form) desc, places.span_start asc, names.form asc
        ) as place
    from {{ ref('int_phrase_places') }} as places
    inner join {{ ref('int_name_habits') }} as names on places.phrase_key = names.phrase_key
    inner join {{ ref('int_audit_annotations') }} as annotations
        on
            places.document_key = annotations.document_key
            and places.annotation_index = annotations.annotation_index
    inner join {{ ref('int_audit_senses') }} as senses on annotations.sense_key = senses.sense_key
    where not contains(', ' || senses.concepts || ',', ', ' || names.identifier || ',')

)

select
    'part_of_name' as kind,
    case when is_expected then 0.45 else 0.7 end as score,
    document_key,
    annotation_index,
    cast(null as int) as span_start,
    cast(null as int) as span_end,
    1 as occurrences,
    'lies inside "' || form || '", a name of ' || identifier as detail,
    {{ suggestion(
        'fix',
        start="case when fix = 'move' then span_start end",
        end="case when fix = 'move' then span_end end",
        label="case when fix = 'move' then nullif(label, own_label) end",
        link="case when fix = 'move' then identifier end"
    ) }}
from nested
where place = 1
