-- One row per run without a problem, and document that it is scored on.
{{ config(meta={'local': true}) }}

with runs as (

    select * from {{ ref('int_runs') }}

),

stored as (

    select * from {{ ref('stg_system_documents') }}

),

documents as (

    select * from {{ ref('int_documents') }}

)

select runs.run_key, documents.document_key, documents.corpus, documents.split, documents.document_id
from runs
inner join stored on runs.run_key = stored.run_key
inner join documents on stored.document_key = documents.document_key
where runs.problem is null
