-- Finds a bare string that its document never annotates, though the corpus, a definition or a terminology
-- speaks for it.
{{ config(materialized='ephemeral') }}

with places as (

    select * from {{ ref('int_phrase_places') }}
    where annotation_index is null

),

bare as (

    select phrase_key, count(distinct document_key) as documents
    from places
    group by phrase_key

),

senses as (

    select * from {{ ref('int_audit_senses') }}
    where phrase_key in (select bare.phrase_key from bare)

),

annotated as (

    select senses.phrase_key, count(distinct annotations.document_key) as documents
    from {{ ref('int_audit_annotations') }} as annotations
    inner join senses on annotations.sense_key = senses.sense_key
    group by senses.phrase_key

),

usual_senses as (

    select phrase_key, is_short_form, label, link
    from (
        select
            phrase_key,
            is_short_form,
            label,
            link,
            row_number() over (
                partition by phrase_key order by sum(annotations) desc, label asc, link asc nulls last
            ) as place
        from senses
        group by phrase_key, is_short_form, label, link
    ) as ranked
    where place = 1

),

definitions as (

    select *, {{ phrase_key('corpus', 'form', 'is_short_form') }} as phrase_key
    from {{ ref('int_half_definitions') }}

),

-- A reason holds in every document, or in the one that it names.
reasons as (

    select
        bare.phrase_key,
        cast(null as bigint) as document_key,
        'usually_annotated' as kind,
        case when usual_senses.is_short_form then 0.4 else 0.65 end
        * {{ ratio('annotated.documents', 'annotated.documents + bare.documents') }} as score,
        'annotated in ' || {{ counted('annotated.documents', 'document') }} || ', and only bare in '
        || cast(bare.documents as string) as detail,
        usual_senses.label,
        usual_senses.link
    from bare
    inner join annotated on bare.phrase_key = annotated.phrase_key
    inner join usual_senses on bare.phrase_key = usual_senses.phrase_key
    where annotated.documents >= {{ usual_documents() }} * bare.documents

    union all

    select
        phrase_key,
        document_key,
        'unannotated_definition' as kind,
        0.5 as score,
        'the ' || case when is_short_form then 'short' else 'long' end || ' form of "' || mention
        || '", which is annotated' as detail,
        label,
        link
    from definitions

    union all

    -- A name that is bare in many documents is an everyday word.
    select
        names.phrase_key,
        cast(null as bigint) as document_key,
        'unannotated_name' as kind,
        0.5 * names.annotated_share as score,
        'a name of ' || names.identifier || ', from a branch that the corpus mostly annotates' as detail,
        names.label,
        names.identifier as link
    from {{ ref('int_name_habits') }} as names
    inner join bare on names.phrase_key = bare.phrase_key
    where names.is_expected and bare.documents <= {{ usual_documents() }}

),

-- Of places that overlap, the first and longest is kept, with its strongest reason.
omissions as (

    select
        places.document_key,
        places.span_start,
        places.span_end,
        reasons.kind,
        reasons.score * case when places.is_hyphenated then 0.7 else 1 end as score,
        reasons.detail,
        reasons.label,
        reasons.link,
        max(places.span_end) over (
            partition by places.document_key
            order by
                places.span_start asc, places.span_end desc, reasons.score desc,
                reasons.detail asc, reasons.label asc nulls last, reasons.link asc nulls last
            rows between unbounded preceding and 1 preceding
        ) as earlier_end
    from places
    inner join reasons
        on
            places.phrase_key = reasons.phrase_key
            and places.document_key = coalesce(reasons.document_key, places.document_key)

)

select
    kind,
    score,
    document_key,
    cast(null as int) as annotation_index,
    span_start,
    span_end,
    1 as occurrences,
    detail,
    {{ suggestion("'add'", label='label', link='link') }}
from omissions
where span_start >= coalesce(earlier_end, 0)
