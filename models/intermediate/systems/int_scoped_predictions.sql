-- One row per prediction that is scored, and scope with gold annotations that it is in.
-- A prediction without a label passes every filter on labels.
{{ config(materialized='view', meta={'local': true}) }}

with predictions as (

    select * from {{ ref('int_ruled_predictions') }}

),

filters as (

    select * from {{ ref('stg_scope_filters') }}

),

links as (

    select * from {{ ref('stg_predicted_links') }}

),

allowed as (

    select
        scope,
        {{ sorted_set("case when facet = 'label' then value end") }} as labels,
        {{ sorted_set("case when facet = 'join_kind' then value end") }} as join_kinds,
        {{ sorted_set("case when facet = 'match_type' then value end") }} as match_types
    from filters
    group by scope

),

run_scopes as (

    select distinct run_key, scope from {{ ref('int_run_gold') }}

),

scopes as (

    select run_scopes.*, allowed.labels, allowed.join_kinds, allowed.match_types
    from run_scopes
    left join allowed on run_scopes.scope = allowed.scope

),

-- A link is in a scope as the gold's links are: by those of its identifiers that the convention counts.
facets as (

    select
        run_key,
        link,
        case
            when count(*) = 1 then {{ list_from(["'single'"]) }} else {{ sorted_set('join_kind') }}
        end as join_kinds,
        {{ sorted_set("coalesce(match_type, '')") }} as match_types
    from links
    where {{ is_concept() }} or {{ convention() }} = 'paper'
    group by run_key, link

)

select
    predictions.run_key,
    predictions.prediction_index,
    predictions.document_key,
    predictions.label,
    predictions.mention,
    predictions.pieces,
    predictions.link,
    predictions.placement,
    predictions.file,
    predictions.line,
    predictions.is_link_judged,
    scopes.scope
from predictions
inner join scopes on predictions.run_key = scopes.run_key
left join facets on predictions.run_key = facets.run_key and predictions.link = facets.link
where
    not predictions.is_dropped
    and coalesce(array_contains(scopes.labels, {{ lowercase('predictions.label') }}), true)
    and (scopes.join_kinds is null or {{ has_all('scopes.join_kinds', 'facets.join_kinds') }})
    and (scopes.match_types is null or {{ has_all('scopes.match_types', 'facets.match_types') }})
