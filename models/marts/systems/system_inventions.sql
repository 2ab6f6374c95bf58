-- One row per run, document, and predicted string that is not in the text or identifier that does not exist.
{{ config(materialized='view', meta={'local': true}) }}

with runs as (

    select * from {{ ref('int_runs') }}

),

predictions as (

    select * from {{ ref('int_ruled_predictions') }}

),

links as (

    select * from {{ ref('stg_predicted_links') }}

),

gold_links as (

    select * from {{ ref('stg_link_identifiers') }}

),

documents as (

    select * from {{ ref('int_run_documents') }}

),

terminologies as (

    select * from {{ ref('stg_terminologies') }}

),

concepts as (

    select * from {{ ref('stg_concepts') }}

),

redirects as (

    select * from {{ ref('stg_concept_redirects') }}

),

-- An identifier that a corpus uses is no invention. Of a corpus's vocabulary that is not loaded,
-- nothing is known.
absent as (

    select run_key, link, identifier
    from links
    where
        {{ is_concept() }}
        and exists (select terminologies.prefix from terminologies)
        and (
            resource in (select terminologies.prefix from terminologies)
            or resource not in (select coalesce(gold_links.resource, '') from gold_links)
        )
        and identifier not in (select gold_links.identifier from gold_links)
        and identifier not in (select concepts.identifier from concepts)
        and identifier not in (select redirects.identifier from redirects)

),

invented as (

    select run_key, document_key, 'string' as kind, mention as value, mention, file, line
    from predictions
    where placement = 'nowhere'
    union all
    select
        predictions.run_key,
        predictions.document_key,
        'identifier' as kind,
        absent.identifier as value,
        predictions.mention,
        predictions.file,
        predictions.line
    from predictions
    inner join absent on predictions.run_key = absent.run_key and predictions.link = absent.link

)

select
    runs.run_key,
    runs.system,
    runs.run,
    runs.bundle,
    documents.document_id,
    invented.kind,
    min(invented.value) as value,
    min(invented.mention) as mention,
    min(invented.file) as file,
    min(invented.line) as line
from invented
inner join runs on invented.run_key = runs.run_key
inner join documents
    on invented.run_key = documents.run_key and invented.document_key = documents.document_key
group by
    runs.run_key, runs.system, runs.run, runs.bundle, documents.document_key, documents.document_id,
    invented.kind, {{ lowercase('invented.value') }}
