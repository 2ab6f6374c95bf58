-- Finds a label that the corpus more often writes in another letter case.
{{ config(materialized='ephemeral') }}

select
    'label_spelling' as kind,
    0.75 as score,
    annotations.document_key,
    annotations.annotation_index,
    cast(null as int) as span_start,
    cast(null as int) as span_end,
    1 as occurrences,
    'the label differs only in letter case from ' || variants.usual_label as detail,
    {{ suggestion("'relabel'", label='variants.usual_label') }}
from {{ ref('int_audit_annotations') }} as annotations
inner join {{ ref('int_audit_senses') }} as senses on annotations.sense_key = senses.sense_key
inner join {{ ref('int_label_variants') }} as variants
    on senses.corpus = variants.corpus and senses.label = variants.label
