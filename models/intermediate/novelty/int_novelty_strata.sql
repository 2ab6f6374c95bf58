-- One row per pair of bundles, scope, and split, label, mention and link of the right side.
-- A view, because n splits make n squared pairs. No CTE is read twice, so that a filter on the pair reaches
-- the tables.
{{ config(materialized='view', meta={'local': true}) }}

with known_strings as (

    select * from {{ ref('int_known_strings') }}

),

linked_bundles as (

    select distinct bundle, scope, has_concepts from {{ ref('int_bundle_scopes') }}

),

tested as (

    select
        mentions.*,
        comparisons.left_bundle,
        linked_bundles.has_concepts and mentions.split_has_concepts as compares_links
    from {{ ref('int_comparisons') }} as comparisons
    inner join {{ ref('int_compared_mentions') }} as mentions on comparisons.right_bundle = mentions.bundle
    inner join linked_bundles
        on comparisons.left_bundle = linked_bundles.bundle and mentions.scope = linked_bundles.scope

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
    tested.bundle as right_bundle,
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
    known_strings.concept_link as lookup_link,
    case
        when known_strings.mention_string is not null then 'memorized'
        when not tested.compares_links then 'unseen'
        when known_links.link is not null then 'synonym'
        else 'new_concept'
    end as stratum
from tested
left join known_strings
    on
        tested.left_bundle = known_strings.bundle
        and tested.scope = known_strings.scope
        and tested.mention_string = known_strings.mention_string
left join known_links
    on
        tested.left_bundle = known_links.left_bundle
        and tested.bundle = known_links.right_bundle
        and tested.scope = known_links.scope
        and tested.link = known_links.link
