-- One row per candidate for review, ranked within its corpus.
{{ config(meta={'local': true}) }}

with suspects as (

    select * from {{ ref('int_audit_suspects') }}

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

located as (

    select
        suspects.kind,
        suspects.score,
        suspects.occurrences,
        suspects.detail,
        senses.corpus,
        senses.split,
        annotations.document_key,
        documents.document_id,
        documents.occurrence,
        annotations.annotation_index,
        senses.label,
        senses.mention,
        senses.link,
        senses.concepts,
        stored.file,
        stored.line,
        coalesce(suspects.span_start, annotations.span_start) as span_start,
        coalesce(suspects.span_end, annotations.span_end) as span_end
    from annotations
    inner join suspects
        on
            annotations.document_key = suspects.document_key
            and annotations.annotation_index = suspects.annotation_index
    inner join stored
        on suspects.document_key = stored.document_key and suspects.annotation_index = stored.annotation_index
    inner join senses on annotations.sense_key = senses.sense_key
    inner join documents on suspects.document_key = documents.document_key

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

    select
        *,
        case
            when kind = 'unannotated_repeat' and {{ has_match('text_after', '^ \\p{L}{5}') }}
                then {{ fold_case('left(text_after, 6)') }}
        end as next_word
    from cut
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

),

weighed as (

    select
        *,
        -- The same oddity in many documents is one decision for the curator, so only its first has the
        -- full score.
        row_number() over (
            partition by
                corpus, kind, label,
                case
                    when kind in ('unknown_link', 'obsolete_link', 'wrong_category') then detail
                    else {{ fold_case('mention') }} || coalesce(concepts, '')
                end
            order by -score, split, document_id, span_start, detail, file, line, occurrence, annotation_index
        ) as repetition,
        -- A bare string is often part of something else: of a set phrase, or of a name with capitals.
        case
            when next_word is null then 1
            else count(*) over (partition by corpus, {{ fold_case('mention') }}, next_word)
        end as in_phrase,
        kind = 'unannotated_repeat'
        and text_within <> mention
        and {{ has_match('text_within', '^\\p{Lu}') }}
        and (
            {{ has_match('text_before', '\\p{L} \\z') }} or {{ has_match('text_after', '^ \\p{Lu}\\p{Ll}') }}
        ) as is_in_name
    from confirmed

),

scored as (

    select
        weighed.*,
        {{ annotation_key('weighed') }} as annotation_key,
        -- Rounded so that engines agree on ties.
        floor(
            1000 * weighed.score * case when weighed.is_in_name then 0.6 else 1 end
            / sqrt(weighed.repetition * weighed.in_phrase) + 0.5001
        ) / cast(1000 as double) as final_score
    from weighed

)

select
    corpus,
    cast(row_number() over (
        partition by corpus
        order by
            -final_score, split, document_id, span_start, kind, label, detail, file, line,
            occurrence, annotation_index
    ) as bigint) as rank,
    kind,
    final_score as score,
    split,
    document_key,
    document_id,
    annotation_key,
    label,
    mention,
    link,
    span_start,
    span_end,
    occurrences,
    detail,
    replace(replace(replace(
        text_before || '⟦' || text_within || coalesce('⟧' || text_after, '…⟧'), chr(10), ' '
    ), chr(13), ' '), chr(9), ' ') as context,
    file,
    line
from scored
