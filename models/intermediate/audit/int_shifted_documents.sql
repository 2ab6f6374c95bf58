-- One row per document whose offsets are off from some place on, with the first annotation there.
{{ config(meta={'local': true}) }}

with faults as (

    select document_key, annotation_index, kind from {{ ref('int_suspects_within') }}
    where kind in ('text_mismatch', 'inside_word')

),

annotations as (

    select
        annotations.corpus,
        annotations.document_key,
        annotations.annotation_index,
        annotations.span_start,
        senses.mention,
        faults.kind,
        min(case when faults.kind is not null then annotations.span_start end)
            over (partition by annotations.document_key) as first_fault
    from {{ ref('int_audit_annotations') }} as annotations
    inner join {{ ref('int_audit_senses') }} as senses on annotations.sense_key = senses.sense_key
    left join faults
        on
            annotations.document_key = faults.document_key
            and annotations.annotation_index = faults.annotation_index
    where annotations.document_key in (select faulty.document_key from faults as faulty)

)

-- Where a format gives no mentions, a shift shows only as cut words, which takes more of them to be sure.
select
    corpus,
    document_key,
    first_fault as span_start,
    min(case when span_start = first_fault and kind is not null then annotation_index end)
        as annotation_index,
    max(kind) as kind,
    count(kind) as faults,
    count(*) as annotations
from annotations
where span_start >= first_fault
group by corpus, document_key, first_fault
having
    (count(case when kind = 'text_mismatch' then 1 end) >= 3 and 2 * count(kind) >= count(*))
    or (count(distinct case when kind is not null then mention end) >= 5 and 4 * count(kind) >= 3 * count(*))
