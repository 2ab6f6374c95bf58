-- One row per run, scope, measure, slice and document with any item.
{{ config(materialized='view', meta={'local': true}) }}

with counts as (

    select * from {{ ref('int_run_counts') }}

),

documents as (

    select * from {{ ref('system_documents') }}

),

pile_verdicts as (

    select distinct document_key, is_in_any_pile from {{ ref('contained_documents') }}

),

-- A run has the slices of contamination only if all its documents were scanned.
judged as (

    select
        documents.*,
        case
            when bool_and(pile_verdicts.is_in_any_pile is not null) over (partition by documents.run_key)
                then pile_verdicts.is_in_any_pile
        end as is_contained
    from documents
    left join pile_verdicts on documents.document_key = pile_verdicts.document_key

),

slices as (

    select run_key, scope, measure, slice_kind, slice, document_key, gold, found, predicted, correct
    from counts

    {% for kind, verdict in (('leakage', 'leaked'), ('contamination', 'contained')) %}
        union all

        select
            counts.run_key,
            counts.scope,
            counts.measure,
            '{{ kind }}' as slice_kind,
            case when judged.is_{{ verdict }} then '{{ verdict }}' else 'not_{{ verdict }}' end as slice,
            counts.document_key,
            counts.gold,
            counts.found,
            counts.predicted,
            counts.correct
        from counts
        inner join judged on counts.run_key = judged.run_key and counts.document_key = judged.document_key
        where counts.slice_kind = 'all' and judged.is_{{ verdict }} is not null
    {% endfor %}

)

select
    slices.run_key,
    documents.system,
    documents.run,
    documents.bundle,
    slices.scope,
    slices.measure,
    slices.slice_kind,
    slices.slice,
    slices.document_key,
    documents.document_id,
    slices.gold,
    slices.found,
    slices.predicted,
    slices.correct
from slices
inner join documents on slices.run_key = documents.run_key and slices.document_key = documents.document_key
