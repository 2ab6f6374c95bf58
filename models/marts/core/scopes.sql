-- One row per entity scope.
{{ config(meta={'local': true}) }}

with scopes as (

    select * from {{ ref('stg_scopes') }}

),

filters as (

    select
        scope,
        case when facet = 'label' then value end as label,
        case when facet = 'join_kind' then value end as join_kind,
        case when facet = 'match_type' then value end as match_type
    from {{ ref('stg_scope_filters') }}

)

select
    scopes.scope,
    scopes.scope_order,
    {{ comma_list('filters.label') }} as labels,
    {{ comma_list('filters.join_kind') }} as join_kinds,
    {{ comma_list('filters.match_type') }} as match_types
from scopes
left join filters on scopes.scope = filters.scope
group by scopes.scope, scopes.scope_order
