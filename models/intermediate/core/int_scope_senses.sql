-- One row per scope and (label, link) pair that is in it. link can be NULL: join with `is not distinct from`.
{{ config(meta={'local': true}) }}

with senses as (

    select distinct label, link from {{ ref('int_annotation_counts') }}

),

identifiers as (

    select * from {{ ref('int_link_identifiers') }}

),

scopes as (

    select * from {{ ref('stg_scopes') }}

),

filters as (

    select distinct scope, facet, value from {{ ref('stg_scope_filters') }}

),

facets as (

    select
        scopes.scope,
        count(case when filters.facet = 'label' then 1 end) > 0 as by_label,
        count(case when filters.facet = 'join_kind' then 1 end) > 0 as by_join_kind,
        count(case when filters.facet = 'match_type' then 1 end) > 0 as by_match_type
    from scopes
    left join filters on scopes.scope = filters.scope
    group by scopes.scope

),

labels as (

    select distinct label, {{ lowercase('label') }} as lower_label from senses

),

allowed_labels as (

    select facets.scope, facets.by_join_kind or facets.by_match_type as by_link, labels.label
    from facets
    cross join labels
    left join filters
        on facets.scope = filters.scope and filters.facet = 'label' and labels.lower_label = filters.value
    where not facets.by_label or filters.value is not null

),

allowed_links as (

    select facets.scope, identifiers.link
    from facets
    cross join identifiers
    left join filters as joins
        on facets.scope = joins.scope and joins.facet = 'join_kind' and identifiers.join_kind = joins.value
    left join filters as fits
        on facets.scope = fits.scope and fits.facet = 'match_type' and identifiers.match_type = fits.value
    where facets.by_join_kind or facets.by_match_type
    group by facets.scope, identifiers.link
    having bool_and(
        (not facets.by_join_kind or joins.value is not null)
        and (not facets.by_match_type or fits.value is not null)
    )

)

select allowed_labels.scope, senses.label, senses.link
from senses
inner join allowed_labels on senses.label = allowed_labels.label
left join allowed_links on allowed_labels.scope = allowed_links.scope and senses.link = allowed_links.link
where not allowed_labels.by_link or allowed_links.link is not null
