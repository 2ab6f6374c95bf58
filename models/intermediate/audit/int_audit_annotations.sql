-- One row per audited annotation, in numbers only, because each kind of finding reads it again.
{{ config(meta={'local': true}) }}

with annotations as (

    select * from {{ ref('int_annotations') }}
    where not is_part

)

select
    annotations.corpus,
    annotations.document_key,
    annotations.annotation_index,
    senses.sense_key,
    annotations.span_start,
    annotations.span_end,
    annotations.is_aligned and annotations.fragments = 1 as is_plain
from annotations
inner join {{ ref('int_audit_senses') }} as senses
    on
        annotations.corpus = senses.corpus
        and annotations.split = senses.split
        and annotations.label = senses.label
        and annotations.mention = senses.mention
        and annotations.link is not distinct from senses.link
