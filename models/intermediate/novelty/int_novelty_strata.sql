-- One row per pair of bundles, scope, and split, label, mention and link of the right side.
-- A view, because n splits make n squared pairs. No CTE is read twice, so that a filter on the pair reaches
-- the tables.
{{ config(materialized='view', meta={'local': true}) }}

with tested as (

    select * from {{ ref('int_tested_mentions') }}

),

linked_bundles as (

    select distinct bundle, scope, has_concepts from {{ ref('int_bundle_scopes') }}

),

known_links as (

    select distinct comparisons.left_bundle, comparisons.right_bundle, used.scope, used.link
    from {{ ref('int_comparisons') }} as comparisons
    inner join {{ ref('int_known_concepts') }} as used on comparisons.right_bundle = used.bundle
    inner join {{ ref('int_known_concepts') }} as known
        on
            comparisons.left_bundle = known.bundle
            and used.scope = known.scope
            and used.identifier = known.identifier

)

select
    tested.left_bundle,
    tested.right_bundle,
    tested.scope,
    tested.corpus,
    tested.split,
    tested.label,
    tested.mention,
    tested.link,
    tested.mention_string,
    tested.concept_link,
    tested.split_has_concepts,
    tested.annotations,
    tested.lookup_link,
    case
        when tested.is_memorized then 'memorized'
        when not (trained.has_concepts and tested.split_has_concepts) then 'unseen'
        when known_links.link is not null then 'synonym'
        else 'new_concept'
    end as stratum
from tested
inner join linked_bundles as trained on tested.left_bundle = trained.bundle and tested.scope = trained.scope
left join known_links
    on
        tested.left_bundle = known_links.left_bundle
        and tested.right_bundle = known_links.right_bundle
        and tested.scope = known_links.scope
        and tested.link = known_links.link
