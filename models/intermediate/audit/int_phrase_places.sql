-- One row per occurrence of a sought phrase that no annotation touches, or that has a shorter one inside it.
{{ config(meta={'local': true}) }}

with occurrences as (

    select *, {{ window_of('span_start') }} as window_index from {{ ref('int_phrase_occurrences') }}

)

select
    occurrences.corpus,
    occurrences.document_key,
    occurrences.phrase_key,
    occurrences.span_start,
    occurrences.span_end,
    occurrences.is_hyphenated,
    count(neighbours.annotation_index) as inner_annotations,
    min(neighbours.annotation_index) as annotation_index
from occurrences
left join {{ ref('int_window_annotations') }} as neighbours
    on
        occurrences.document_key = neighbours.document_key
        and occurrences.window_index = neighbours.window_index
        and occurrences.span_start < neighbours.span_end
        and occurrences.span_end > neighbours.span_start
group by
    occurrences.corpus, occurrences.document_key, occurrences.phrase_key,
    occurrences.span_start, occurrences.span_end, occurrences.is_hyphenated
having coalesce(bool_and(
    neighbours.is_plain
    and neighbours.span_start >= occurrences.span_start
    and neighbours.span_end <= occurrences.span_end
    and neighbours.span_end - neighbours.span_start < occurrences.span_end - occurrences.span_start
), true)
