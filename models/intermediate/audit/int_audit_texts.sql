-- One row per document that is long enough to be compared. Documents of one text_key have the same offsets.
{{ config(materialized='ephemeral') }}

with documents as (

    select
        documents.document_key,
        documents.corpus,
        documents.split,
        documents.document_id,
        documents.occurrence,
        documents.words,
        documents.text_hash,
        identities.pmid
    from {{ ref('int_documents') }} as documents
    inner join {{ ref('int_document_identities') }} as identities
        on documents.document_key = identities.document_key
    where documents.words >= 5

),

lookalikes as (

    select pmid, words
    from documents
    where pmid is not null
    group by pmid, words
    having min(text_hash) <> max(text_hash)

),

-- Formats differ in the white space that they put after a title and at the end.
layouts as (

    select distinct
        texts.text_hash,
        md5(rtrim(translate(texts.text, chr(9) || chr(10) || chr(13), '   '))) as layout
    from documents
    inner join lookalikes on documents.pmid = lookalikes.pmid and documents.words = lookalikes.words
    inner join {{ ref('stg_document_texts') }} as texts on documents.document_key = texts.document_key

),

text_keys as (

    select text_hash, min(text_hash) over (partition by layout) as text_key from layouts

)

select
    documents.document_key,
    documents.corpus,
    documents.split,
    documents.document_id,
    documents.occurrence,
    documents.pmid,
    coalesce(text_keys.text_key, documents.text_hash) as text_key
from documents
left join text_keys on documents.text_hash = text_keys.text_hash
