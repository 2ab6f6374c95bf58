-- One row per annotation that the convention and the label rules keep.
{{ config(meta={'local': true}) }}

with annotations as (

    select * from {{ ref('stg_annotations') }}

),

documents as (

    select * from {{ ref('int_documents') }}

),

links_with_nil as (

    select distinct link, concept_link
    from {{ ref('stg_link_identifiers') }}
    where is_nil and {{ convention() }} = 'strict'

)

select
    {{ annotation_key('annotations') }} as annotation_key,
    annotations.document_key,
    annotations.annotation_index,
    annotations.corpus,
    annotations.split,
    documents.document_id,
    annotations.label,
    annotations.mention,
    annotations.span_start,
    annotations.span_end,
    annotations.fragments,
    case when links_with_nil.link is null then annotations.link else links_with_nil.concept_link end as link,
    annotations.source_label,
    annotations.source_link,
    annotations.is_part,
    annotations.is_aligned,
    annotations.file,
    annotations.line
from annotations
inner join documents on annotations.document_key = documents.document_key
left join links_with_nil on annotations.link = links_with_nil.link
where annotations.is_kept and (not annotations.is_part or {{ convention() }} = 'paper')
