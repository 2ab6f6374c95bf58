-- One row per pair of bundles, scope, and split, label, mention and link of the right side.
{{ config(meta={'local': true}) }}

with comparisons as (

    select * from {{ ref('int_comparisons') }}

),

counts as (

    select * from {{ ref('int_scope_mentions') }}
    where not is_part

),

members as (

    select * from {{ ref('int_bundle_scopes') }}

),

concepts as (

    select distinct link, concept_link, identifier
    from {{ ref('int_link_identifiers') }}
    where {{ is_concept() }}

),

concept_links as (

    select link, min(concept_link) as concept_link
    from concepts
    group by link

),

mentions as (

    select
        members.bundle,
        members.scope,
        members.split_has_concepts,
        counts.corpus,
        counts.split,
        counts.label,
        counts.mention,
        counts.link,
        counts.annotations,
        counts.mention_string,
        concept_links.concept_link
    from counts
    inner join members
        on counts.corpus = members.corpus and counts.split = members.split and counts.scope = members.scope
    left join concept_links on counts.link = concept_links.link
    where
        members.bundle in (select comparisons.left_bundle from comparisons)
        or members.bundle in (select comparisons.right_bundle from comparisons)

),

trained as (

    select * from mentions
    where bundle in (select comparisons.left_bundle from comparisons)

),

-- A string's commonest link comes first; a string that has no concept on the left keeps one row without.
ranked_links as (

    select
        bundle,
        scope,
        mention_string,
        concept_link,
        row_number() over (
            partition by bundle, scope, mention_string
            order by concept_link is null, sum(annotations) desc, concept_link
        ) as place
    from trained
    group by bundle, scope, mention_string, concept_link

),

known_strings as (

    select bundle, scope, mention_string, concept_link
    from ranked_links
    where place = 1

),

known_concepts as (

    select distinct trained.bundle, trained.scope, concepts.identifier
    from trained
    inner join concepts on trained.link = concepts.link

),

linked_bundles as (

    select distinct bundle, scope, has_concepts from members

),

tested as (

    select
        mentions.*,
        comparisons.left_bundle,
        linked_bundles.has_concepts and mentions.split_has_concepts as compares_links
    from comparisons
    inner join mentions on comparisons.right_bundle = mentions.bundle
    inner join linked_bundles
        on comparisons.left_bundle = linked_bundles.bundle and mentions.scope = linked_bundles.scope

),

tested_links as (

    select distinct left_bundle, scope, link from tested

),

known_links as (

    select distinct tested_links.left_bundle, tested_links.scope, tested_links.link
    from tested_links
    inner join concepts on tested_links.link = concepts.link
    inner join known_concepts
        on
            tested_links.left_bundle = known_concepts.bundle
            and tested_links.scope = known_concepts.scope
            and concepts.identifier = known_concepts.identifier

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
        and tested.scope = known_links.scope
        and tested.link = known_links.link
