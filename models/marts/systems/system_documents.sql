-- One row per run and document that it is scored on.
{{ config(meta={'local': true}) }}

with runs as (

    select * from {{ ref('int_runs') }}

),

documents as (

    select * from {{ ref('int_run_documents') }}

),

training as (

    select * from {{ ref('int_run_training') }}

),

matches as (

    select * from {{ ref('leaked_documents') }}

),

leaked as (

    select training.run_key, matches.document_key
    from training
    inner join matches on training.corpus = matches.left_corpus and training.split = matches.left_split
    union distinct
    select training.run_key, documents.document_key
    from training
    inner join documents
        on
            training.run_key = documents.run_key
            and training.corpus = documents.corpus
            and training.split = documents.split

)

select
    runs.run_key,
    runs.system,
    runs.run,
    runs.bundle,
    documents.document_key,
    documents.document_id,
    case when {{ list_size('runs.trained_on') }} > 0 then leaked.run_key is not null end as is_leaked
from documents
inner join runs on documents.run_key = runs.run_key
left join leaked on documents.run_key = leaked.run_key and documents.document_key = leaked.document_key
