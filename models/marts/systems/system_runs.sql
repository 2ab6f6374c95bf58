-- One row per stored run of a system on a bundle.
{{ config(materialized='view', meta={'local': true}) }}

with runs as (

    select * from {{ ref('int_runs') }}

),

documents as (

    select run_key, count(*) as documents from {{ ref('int_run_documents') }}
    group by run_key

)

select
    runs.run_key,
    runs.system,
    runs.run,
    runs.bundle,
    {{ joined('runs.trained_on', ', ') }} as trained_on,
    documents.documents,
    runs.is_subset,
    runs.document_set,
    runs.compares_labels,
    runs.read_as,
    runs.grounding,
    runs.terminology,
    runs.problem
from runs
left join documents on runs.run_key = documents.run_key
