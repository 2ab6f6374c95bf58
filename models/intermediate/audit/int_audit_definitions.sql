-- Finds a short form that follows its long form and has another link. int_audit_excerpts checks the bracket.
{{ config(materialized='ephemeral') }}

with senses as (

    select sense_key, label, mention, concepts, is_short_form, {{ fold_case('left(form, 1)') }} as initial
    from {{ ref('int_audit_senses') }}
    where concepts is not null and length(mention) > 1

),

short_forms as (

    select annotations.*
    from {{ ref('int_audit_annotations') }} as annotations
    inner join senses on annotations.sense_key = senses.sense_key
    where senses.is_short_form

),

-- A long form that lists several concepts agrees with a short form of any of them.
pairs as (

    select
        short_forms.document_key,
        short_forms.annotation_index,
        min('"' || spelled.mention || '" is linked to ' || spelled.concepts) as long_form
    from {{ ref('int_audit_annotations') }} as long_forms
    inner join short_forms
        on
            long_forms.document_key = short_forms.document_key
            and long_forms.span_end = short_forms.span_start - 2
    inner join senses as spelled on long_forms.sense_key = spelled.sense_key
    inner join senses as abridged on short_forms.sense_key = abridged.sense_key
    where
        case
            when spelled.is_short_form then false
            else spelled.label = abridged.label and spelled.initial = abridged.initial
        end
    group by short_forms.document_key, short_forms.annotation_index
    having not bool_or(contains(', ' || spelled.concepts || ',', ', ' || abridged.concepts || ','))

)

select
    'definition_conflict' as kind,
    0.75 as score,
    document_key,
    annotation_index,
    cast(null as int) as span_start,
    cast(null as int) as span_end,
    1 as occurrences,
    'its long form ' || long_form as detail,
    {{ suggestion() }}
from pairs
