-- One row per bundle and document in it, with the document's metadata.
{{ config(materialized='ephemeral') }}

with bundles as (

    select * from {{ ref('int_bundles') }}

),

documents as (

    select * from {{ ref('int_document_articles') }}

)

select
    bundles.bundle,
    documents.document_key,
    documents.article_key,
    documents.year,
    documents.journal_id,
    documents.journal,
    documents.heading_source
from bundles
inner join documents on bundles.corpus = documents.corpus and bundles.split = documents.split
