-- One row per bundle, scope, terminology and concept; the uses that resolve to none have a NULL concept.
-- own_uses come from the terminology's own identifiers, and are NULL if there are none; all_uses add those
-- that come through cross-references. mesh_category is NULL where every category counts.
{{ config(meta={'local': true}) }}

with counts as (

    select * from {{ ref('int_identifier_counts') }}

),

resolved as (

    select * from {{ ref('int_identifier_concepts') }}

),

categories as (

    select terminologies.terminology, scope_categories.scope, scope_categories.category
    from {{ ref('stg_terminologies') }} as terminologies
    cross join {{ ref('stg_scope_categories') }} as scope_categories
    where terminologies.kind = 'mesh' and scope_categories.category <> 'all'

)

select
    counts.bundle,
    counts.scope,
    resolved.terminology,
    categories.category as mesh_category,
    resolved.concept,
    sum(case when resolved.status <> 'cross_reference' then counts.uses * resolved.weight end) as own_uses,
    sum(counts.uses * resolved.weight) as all_uses
from counts
inner join resolved on counts.identifier = resolved.identifier
left join categories on resolved.terminology = categories.terminology and counts.scope = categories.scope
group by counts.bundle, counts.scope, resolved.terminology, categories.category, resolved.concept
