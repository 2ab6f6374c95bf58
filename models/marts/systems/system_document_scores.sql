-- One row per run, scope, measure, slice and document with any item.
{{ config(materialized='view', meta={'local': true}) }}

with counts as (

    select * from {{ ref('int_run_counts') }}

),

documents as (

    select * from {{ ref('system_documents') }}

),

sliced as (

    select
        documents.system,
        documents.run,
        documents.bundle,
        documents.document_id,
        counts.run_key,
        counts.scope,
        counts.measure,
        counts.document_key,
        counts.gold,
        counts.found,
        counts.predicted,
        counts.correct,
        unnest([counts.slice_kind, 'leakage']) as slice_kind,
        unnest([
            counts.slice,
            case
                when counts.slice_kind <> 'all' then null
                when documents.is_leaked then 'leaked'
                when not documents.is_leaked then 'not_leaked'
            end
        ]) as slice
    from counts
    inner join documents
        on counts.run_key = documents.run_key and counts.document_key = documents.document_key

)

select
    run_key, system, run, bundle, scope, measure, slice_kind, slice, document_key, document_id, gold, found,
    predicted, correct
from sliced
where slice is not null
