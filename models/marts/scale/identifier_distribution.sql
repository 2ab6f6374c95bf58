-- One row per bundle, scope, facet of an identifier and value of that facet.
{{ config(meta={'local': true}) }}

with links as (

    select bundle, scope, link, sum(annotations) as annotations
    from {{ ref('int_mention_counts') }}
    group by bundle, scope, link

),

identifiers as (

    select * from {{ ref('int_link_identifiers') }}

),

facets (facet) as (

    values ('resource'), ('match_type'), ('join_kind')

),

faceted as (

    select
        links.bundle,
        links.scope,
        facets.facet,
        case
            when facets.facet = 'join_kind' then identifiers.join_kind
            when identifiers.is_nil then 'NIL'
            when facets.facet = 'match_type' then identifiers.match_type
            else coalesce(identifiers.resource, 'unknown')
        end as value,
        identifiers.identifier,
        links.annotations
    from links
    inner join identifiers on links.link = identifiers.link
    cross join facets

),

counted as (

    select bundle, scope, facet, value, count(distinct identifier) as identifiers, sum(annotations) as uses
    from faceted
    group by bundle, scope, facet, value

)

select
    bundle,
    scope,
    facet,
    value,
    identifiers,
    cast(uses as bigint) as uses,
    {{ ratio('uses', 'sum(uses) over (partition by bundle, scope, facet)') }} as share,
    {{ convention() }} as convention
from counted
