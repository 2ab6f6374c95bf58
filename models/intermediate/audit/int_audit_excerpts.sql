-- One row per suspect that its text bears out, with its annotation and the text around it.
{{ config(materialized='ephemeral') }}

with shifted as (

    select * from {{ ref('int_shifted_documents') }}

),

suspects as (

    select *, false as is_shift from {{ ref('int_audit_suspects') }}

    union all

    select
        corpus,
        kind,
        0.9 as score,
        document_key,
        annotation_index,
        cast(null as int) as span_start,
        cast(null as int) as span_end,
        faults as occurrences,
        'the offsets look shifted: ' || cast(faults as string) || ' of the ' || cast(annotations as string)
        || ' spans from here on do not fit the text' as detail,
        {{ suggestion() }},
        true as is_shift
    from shifted

),

annotations as (

    select * from {{ ref('int_audit_annotations') }}

),

stored as (

    select * from {{ ref('stg_annotations') }}

),

senses as (

    select * from {{ ref('int_audit_senses') }}

),

documents as (

    select * from {{ ref('int_documents') }}

),

windows as (

    select * from {{ ref('int_windows') }}

),

suspected as (

    select distinct document_key, annotation_index from suspects

),

annotated as (

    select
        annotations.document_key,
        annotations.annotation_index,
        annotations.span_start,
        annotations.span_end,
        annotations.is_plain,
        senses.label,
        senses.mention,
        senses.link,
        senses.concepts,
        stored.file,
        stored.line
    from annotations
    inner join suspected
        on
            annotations.document_key = suspected.document_key
            and annotations.annotation_index = suspected.annotation_index
    inner join stored
        on
            suspected.document_key = stored.document_key
            and suspected.annotation_index = stored.annotation_index
    inner join senses on annotations.sense_key = senses.sense_key

),

located as (

    select
        suspects.corpus,
        suspects.kind,
        suspects.score,
        suspects.occurrences,
        suspects.detail,
        suspects.suggested_fix,
        suspects.suggested_start,
        suspects.suggested_end,
        suspects.suggested_label,
        suspects.suggested_link,
        suspects.document_key,
        suspects.annotation_index,
        suspects.span_start is not null as is_bare,
        annotated.is_plain and not suspects.is_shift as is_movable,
        documents.split,
        documents.document_id,
        documents.occurrence,
        annotated.mention,
        annotated.concepts,
        coalesce(annotated.label, suspects.suggested_label) as label,
        case when suspects.annotation_index is null then suspects.suggested_link else annotated.link end
            as link,
        case when suspects.span_start is null then annotated.file else documents.file end as file,
        case when suspects.span_start is null then annotated.line else documents.line end as line,
        coalesce(suspects.span_start, annotated.span_start) as span_start,
        coalesce(suspects.span_end, annotated.span_end) as span_end
    from suspects
    inner join documents on suspects.document_key = documents.document_key
    left join annotated
        on
            suspects.document_key = annotated.document_key
            and suspects.annotation_index = annotated.annotation_index
    left join shifted on suspects.document_key = shifted.document_key
    -- Whatever else is odd after a shift may only be its effect.
    where
        suspects.is_shift
        or shifted.document_key is null
        or coalesce(suspects.span_start, annotated.span_start) < shifted.span_start

),

excerpts as (

    select
        located.*,
        least(located.span_start, 60) as lead_in,
        least(greatest(cast(located.span_end as bigint) - located.span_start, 0), 140) as shown,
        case
            when located.span_start between 0 and windows.window_start + length(windows.text)
                then
                    substr(windows.text, greatest(located.span_start - 60, 0) - windows.window_start + 1, 260)
        end as excerpt
    from located
    left join windows
        on
            located.document_key = windows.document_key
            and {{ window_of('located.span_start') }} = windows.window_index

),

cut as (

    select
        *,
        left(excerpt, lead_in) as text_before,
        substr(excerpt, lead_in + 1, shown) as text_within,
        case when span_start + shown >= span_end then substr(excerpt, lead_in + shown + 1, 60) end
            as text_after
    from excerpts

),

-- Two kinds are suspected from offsets alone, and are confirmed here against the text.
confirmed as (

    select * from cut
    where
        case kind
            when 'outer_space'
                then
                    {{ has_match('text_within', '^[\\s\\p{Z}]') }}
                    or (text_after is not null and {{ has_match('text_within', '[\\s\\p{Z}]\\z') }})
            when
                'definition_conflict'
                then right(text_before, 1) = '(' and left(text_after, 1) in (')', ';', ',')
            else true
        end

)

{% set loose = '[\\s\\p{Z}' ~ outer_marks() ~ ']*' -%}
{% set letters = spaced_letter('\\p{M}') ~ '*' -%}

-- The ends that the span would have without outer spaces and marks, or as whole words.
select
    *,
    case
        when not is_movable or text_after is null then null
        when kind in ('outer_space', 'stray_punctuation')
            then span_start + {{ match_length('text_within', '^' ~ loose) }}
        when kind <> 'inside_word' then null
        when {{ is_inside_word('text_before', 'text_within') }}
            then span_start - {{ match_length('text_before', letters ~ '\\z') }}
        else span_start
    end as mended_start,
    case
        when kind in ('outer_space', 'stray_punctuation')
            then span_end - {{ match_length('text_within', loose ~ '\\z') }}
        when kind <> 'inside_word' then null
        when {{ is_inside_word('text_within', 'text_after') }}
            then span_end + {{ match_length('text_after', '^' ~ letters) }}
        else span_end
    end as mended_end
from confirmed
