-- Finds a form that two corpora link differently in one article whose texts differ.
{{ config(materialized='ephemeral') }}

with documents as (

    select * from {{ ref('int_audit_texts') }}

),

label_types as (

    select * from {{ ref('int_audit_label_types') }}

),

shared_articles as (

    select pmid
    from documents
    where pmid is not null
    group by pmid
    having min(corpus) <> max(corpus) and min(text_key) <> max(text_key)

),

shared_documents as (

    select * from documents
    where pmid in (select shared_articles.pmid from shared_articles)

),

uses as (

    select
        documents.*,
        label_types.entity_type,
        senses.form,
        min(annotations.annotation_index) as annotation_index,
        count(*) as places,
        min(senses.concepts) as concepts,
        min(senses.resources) as resources
    from {{ ref('int_audit_annotations') }} as annotations
    inner join shared_documents as documents on annotations.document_key = documents.document_key
    inner join {{ ref('int_audit_senses') }} as senses on annotations.sense_key = senses.sense_key
    inner join label_types
        on
            senses.corpus = label_types.corpus
            and senses.split = label_types.split
            and senses.label = label_types.label
    group by
        documents.document_key, documents.corpus, documents.split, documents.document_id,
        documents.occurrence, documents.pmid, documents.text_key, label_types.entity_type, senses.form
    having min(senses.concepts) = max(senses.concepts)

),

-- As with copies, each use is compared with the next, and the last with the first.
ring as (

    select
        *,
        {{ of_next('corpus', 'in_turn') }} as other_corpus,
        {{ of_next('split', 'in_turn') }} as other_split,
        {{ of_next('document_id', 'in_turn') }} as other_document_id,
        {{ of_next('text_key', 'in_turn') }} as other_text_key,
        {{ of_next('concepts', 'in_turn') }} as other_concepts,
        {{ of_next('resources', 'in_turn') }} as other_resources
    from uses
    window in_turn as (partition by pmid, entity_type, form order by corpus, split, document_id, occurrence)

)

select
    'copy_disagreement' as kind,
    0.45 as score,
    document_key,
    annotation_index,
    cast(null as int) as span_start,
    cast(null as int) as span_end,
    places as occurrences,
    'the same article in ' || other_corpus || '/' || other_split || ' (document ' || other_document_id
    || ') links it to ' || other_concepts as detail,
    {{ suggestion() }}
from ring
where
    corpus <> other_corpus
    and text_key <> other_text_key
    and concepts <> other_concepts
    and coalesce(resources = other_resources, true)
