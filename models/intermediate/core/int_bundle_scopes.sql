-- One row per bundle, member split and scope: whether identifier figures apply.
-- They do not for a corpus that links nothing in the scope, nor for a split whose links were all withheld.
-- Figures of concepts follow the same rule, but NIL is no link to them under either convention.
{{ config(meta={'local': true}) }}

with concept_links as (

    select distinct link from {{ ref('int_link_identifiers') }}
    where {{ is_concept() }}

),

counts as (

    select counted.corpus, counted.split, counted.label, counted.link, concept_links.link as concept_link
    from {{ ref('int_annotation_counts') }} as counted
    left join concept_links on counted.link = concept_links.link

),

senses as (

    select * from {{ ref('int_scope_senses') }}

),

bundles as (

    select * from {{ ref('int_bundles') }}

),

scopes as (

    select * from {{ ref('stg_scopes') }}

),

by_split as (

    select corpus, split, count(link) > 0 as has_links, count(concept_link) > 0 as has_concepts
    from counts
    group by corpus, split

),

by_corpus as (

    select corpus, bool_or(has_links) as has_links, bool_or(has_concepts) as has_concepts
    from by_split
    group by corpus

),

by_scope as (

    select
        counts.corpus,
        senses.scope,
        count(counts.link) > 0 as has_links,
        count(counts.concept_link) > 0 as has_concepts
    from counts
    inner join senses on counts.label = senses.label and counts.link is not distinct from senses.link
    group by counts.corpus, senses.scope

),

members as (

    select
        bundles.bundle,
        bundles.corpus,
        bundles.split,
        scopes.scope,
        coalesce(by_scope.has_links, by_corpus.has_links, false)
        and coalesce(by_split.has_links, true) as split_has_links,
        coalesce(by_scope.has_concepts, by_corpus.has_concepts, false)
        and coalesce(by_split.has_concepts, true) as split_has_concepts
    from bundles
    cross join scopes
    left join by_split on bundles.corpus = by_split.corpus and bundles.split = by_split.split
    left join by_corpus on bundles.corpus = by_corpus.corpus
    left join by_scope on bundles.corpus = by_scope.corpus and scopes.scope = by_scope.scope

)

select
    bundle,
    corpus,
    split,
    scope,
    split_has_links,
    split_has_concepts,
    bool_or(split_has_links) over (partition by bundle, scope) as has_links,
    bool_or(split_has_concepts) over (partition by bundle, scope) as has_concepts
from members
