-- Finds where two copies of one text, in one corpus or in two, are annotated differently.
{{ config(materialized='ephemeral') }}

with documents as (

    select * from {{ ref('int_audit_texts') }}

),

repeated_texts as (

    select text_key
    from documents
    group by text_key
    having count(*) > 1

),

copies as (

    select *
    from documents
    where text_key in (select repeated_texts.text_key from repeated_texts)

),

label_types as (

    select * from {{ ref('int_audit_label_types') }}

),

types as (

    select distinct corpus, split, entity_type from label_types

),

-- A corpus is asked only about the entity types that it annotates. Each copy is compared with the next,
-- and the last with the first: that shows every disagreement, without the cost of all pairs.
ring as (

    select
        copies.document_key,
        copies.corpus,
        types.entity_type,
        {{ of_next('copies.document_key', 'in_turn') }} as other_key
    from copies
    inner join types on copies.corpus = types.corpus and copies.split = types.split
    window in_turn as (
        partition by copies.text_key, types.entity_type
        order by copies.corpus, copies.split, copies.document_id, copies.occurrence
    )

),

spans as (

    select
        annotations.document_key,
        label_types.entity_type,
        annotations.span_start,
        annotations.span_end,
        min(annotations.annotation_index) as annotation_index,
        min(senses.label) as label,
        min(senses.concepts) as concepts,
        min(senses.resources) as resources
    from {{ ref('int_audit_annotations') }} as annotations
    inner join {{ ref('int_audit_senses') }} as senses on annotations.sense_key = senses.sense_key
    inner join label_types
        on
            senses.corpus = label_types.corpus
            and senses.split = label_types.split
            and senses.label = label_types.label
    where annotations.document_key in (select copies.document_key from copies)
    group by annotations.document_key, label_types.entity_type, annotations.span_start, annotations.span_end

),

compared as (

    select
        own.document_key,
        own.annotation_index,
        others.corpus = ring.corpus as is_same_corpus,
        others.corpus || '/' || others.split || ' (document ' || others.document_id || ')' as other_copy,
        other.annotation_index is null as is_missing,
        case
            when other.annotation_index is null then 'has no annotation of this type on this span'
            when others.corpus = ring.corpus and own.label <> other.label then 'labels it ' || other.label
            when
                own.concepts <> other.concepts
                and (others.corpus = ring.corpus or coalesce(own.resources = other.resources, true))
                then 'links it to ' || other.concepts
        end as difference
    from spans as own
    inner join ring on own.document_key = ring.document_key and own.entity_type = ring.entity_type
    inner join copies as others on ring.other_key = others.document_key
    left join spans as other
        on
            ring.other_key = other.document_key
            and own.entity_type = other.entity_type
            and own.span_start = other.span_start
            and own.span_end = other.span_end

)

select
    'copy_disagreement' as kind,
    -- Two corpora may follow different guidelines, so a difference inside one corpus scores higher.
    case when is_same_corpus then 0.7 when is_missing then 0.3 else 0.5 end as score,
    document_key,
    annotation_index,
    cast(null as int) as span_start,
    cast(null as int) as span_end,
    1 as occurrences,
    'the same text in ' || other_copy || ' ' || difference as detail,
    {{ suggestion() }}
from compared
where difference is not null
