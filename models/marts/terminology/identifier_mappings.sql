-- One row per bundle, scope, terminology, identifier and concept that it maps to; one with a NULL concept if
-- it maps to none. A terminology is a map for the scopes in which its cross-references reach some identifier.
with counts as (

    select * from {{ ref('int_identifier_counts') }}
    where {{ is_concept() }}

),

resolved as (

    select * from {{ ref('int_identifier_concepts') }}

),

cells as (

    select
        bundle,
        scope,
        terminology,
        release,
        mapped_uses,
        bool_or(mapped_uses > resolved_uses) over (partition by scope, terminology) as is_map
    from {{ ref('int_terminology_cells') }}

),

concepts as (

    select * from {{ ref('stg_concepts') }}

)

select
    cells.bundle,
    cells.scope,
    cells.terminology,
    cells.release,
    counts.identifier,
    coalesce(resolved.status, 'unknown') as status,
    resolved.concept,
    concepts.name,
    coalesce(resolved.weight, 1) as weight,
    counts.uses,
    {{ convention() }} as convention
from cells
inner join counts on cells.bundle = counts.bundle and cells.scope = counts.scope
left join resolved on cells.terminology = resolved.terminology and counts.identifier = resolved.identifier
left join concepts on resolved.terminology = concepts.terminology and resolved.concept = concepts.identifier
where cells.is_map and cells.mapped_uses > 0
