-- One row per candidate for review, ranked within its corpus.
{{ config(meta={'local': true}) }}

with suspects as (

    select
        *,
        coalesce(mention, text_within) as shown_mention,
        case
            when is_bare and {{ has_match('text_after', '^ \\p{L}{5}') }}
                then {{ fold_case('left(text_after, 6)') }}
        end as next_word,
        mended_start < mended_end and (mended_start <> span_start or mended_end <> span_end) as is_mended
    from {{ ref('int_audit_excerpts') }}

),

weighed as (

    select
        *,
        -- The same oddity in many places is one decision for the curator, so only its first has the
        -- full score.
        row_number() over (
            partition by
                corpus, kind, label,
                case
                    when kind in ('unknown_link', 'obsolete_link', 'wrong_category', 'label_spelling')
                        then detail
                    when kind = 'text_mismatch' and occurrences = 1 then cast(document_key as string)
                    else {{ fold_case('shown_mention') }} || coalesce(concepts, '')
                end
            order by -score, split, document_id, span_start, detail, file, line, occurrence, annotation_index
        ) as repetition,
        -- A bare string is often part of something else: of a set phrase, or of a name with capitals.
        case
            when next_word is null then 1
            else count(*) over (partition by corpus, {{ fold_case('shown_mention') }}, next_word)
        end as in_phrase,
        is_bare
        and coalesce(text_within <> mention, not {{ is_short_form('text_within') }})
        and {{ has_match('text_within', '^\\p{Lu}') }}
        and (
            {{ has_match('text_before', '\\p{L} \\z') }} or {{ has_match('text_after', '^ \\p{Lu}\\p{Ll}') }}
        ) as is_in_name
    from suspects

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
            occurrence, annotation_index, suggested_start
    ) as bigint) as rank,
    kind,
    final_score as score,
    split,
    document_key,
    document_id,
    annotation_key,
    label,
    shown_mention as mention,
    link,
    span_start,
    span_end,
    occurrences,
    detail,
    replace(replace(replace(
        text_before || '⟦' || text_within || coalesce('⟧' || text_after, '…⟧'), chr(10), ' '
    ), chr(13), ' '), chr(9), ' ') as context,
    file,
    line,
    case when not is_bare then annotation_index end as annotation_index,
    case when is_mended then 'move' else suggested_fix end as suggested_fix,
    cast(case when is_mended then mended_start else suggested_start end as int) as suggested_start,
    cast(case when is_mended then mended_end else suggested_end end as int) as suggested_end,
    suggested_label,
    suggested_link
from scored
