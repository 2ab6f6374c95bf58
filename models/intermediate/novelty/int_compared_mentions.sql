-- One row per compared bundle, scope, and split, label, mention and link in them.
{{ config(meta={'local': true}) }}

with counts as (

    select * from {{ ref('int_scope_mentions') }}
    where not is_part

),

members as (

    select * from {{ ref('int_bundle_scopes') }}
    where bundle in (select compared.bundle from {{ ref('int_compared_bundles') }} as compared)

),

concept_links as (

    select link, min(concept_link) as concept_link
    from {{ ref('int_link_identifiers') }}
    where {{ is_concept() }}
    group by link

)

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
