-- One row per annotation that the convention and the label rules keep.
{{ config(materialized='view', meta={'local': true}) }}

select
    annotation_key, document_key, annotation_index, corpus, split, document_id, label, mention, span_start,
    span_end, fragments, link, source_label, source_link, is_part, is_aligned, file, line
from {{ ref('int_annotations') }}
