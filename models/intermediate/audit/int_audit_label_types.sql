-- One row per split and label, with the entity type under which other corpora's labels compare with it.
{{ config(materialized='ephemeral') }}

with labels as (

    select distinct corpus, split, label from {{ ref('int_audit_senses') }}

),

scopes as (

    select * from {{ ref('stg_scopes') }}

),

filters as (

    select * from {{ ref('stg_scope_filters') }}
    where facet = 'label'

),

ranked as (

    select
        labels.corpus,
        labels.split,
        labels.label,
        coalesce(scopes.scope, {{ lowercase('labels.label') }}) as entity_type,
        row_number() over (partition by labels.corpus, labels.split, labels.label order by scopes.scope_order)
            as choice
    from labels
    left join filters on {{ lowercase('labels.label') }} = filters.value
    left join scopes on filters.scope = scopes.scope

)

select corpus, split, label, entity_type
from ranked
where choice = 1
