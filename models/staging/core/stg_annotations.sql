-- One row per stored annotation, with its corpus's label rules applied.
{{ config(meta={'local': true}) }}

with annotations as (

    select * from {{ source('raw', 'annotations') }}

),

label_rules as (

    select * from {{ source('raw', 'label_rules') }}

),

ruled_labels as (

    select
        corpus,
        source_label,
        max(case when action = 'rename' then label end) as label,
        bool_or(action = 'keep') as is_kept,
        bool_or(action = 'drop') as is_dropped
    from label_rules
    group by corpus, source_label

),

keeping_corpora as (

    select distinct corpus from label_rules
    where action = 'keep'

)

select
    annotations.document_key,
    annotations.annotation_index,
    annotations.corpus,
    annotations.split,
    coalesce(ruled_labels.label, annotations.label) as label,
    annotations.label as source_label,
    annotations.mention,
    annotations.span_start,
    annotations.span_end,
    annotations.fragments,
    annotations.link,
    annotations.source_link,
    annotations.is_part,
    annotations.is_aligned,
    annotations.cuts_word,
    annotations.file,
    annotations.line,
    not coalesce(ruled_labels.is_dropped, false)
    and (keeping_corpora.corpus is null or coalesce(ruled_labels.is_kept, false)) as is_kept
from annotations
left join ruled_labels
    on annotations.corpus = ruled_labels.corpus and annotations.label = ruled_labels.source_label
left join keeping_corpora on annotations.corpus = keeping_corpora.corpus
