-- One row per bundle, scope and number of documents: the distinct concepts in so many, taken in a seeded
-- order.
{{ config(meta={'local': true}) }}

with documents as (

    -- An id that the reader made up comes from a file's name, so the text stands in for it.
    select
        document_key,
        corpus,
        split,
        {{ stable_hash(
            sample_seed() ~ " || ':' || case when has_own_id then document_id else cast(text_hash as string) end"
        ) }} as turn
    from {{ ref('int_documents') }}

),

annotations as (

    select * from {{ ref('annotations') }}
    where not is_part and link is not null

),

identifiers as (

    select * from {{ ref('int_link_identifiers') }}
    where {{ is_concept() }}

),

senses as (

    select * from {{ ref('int_scope_senses') }}

),

bundles as (

    select * from {{ ref('bundles') }}

),

first_links as (

    select
        annotations.corpus,
        annotations.split,
        annotations.label,
        annotations.link,
        min(documents.turn) as turn
    from annotations
    inner join documents on annotations.document_key = documents.document_key
    group by annotations.corpus, annotations.split, annotations.label, annotations.link

),

first_uses as (

    select bundles.bundle, senses.scope, min(first_links.turn) as turn
    from first_links
    inner join senses on first_links.label = senses.label and first_links.link = senses.link
    inner join identifiers on first_links.link = identifiers.link
    inner join bundles on first_links.corpus = bundles.corpus and first_links.split = bundles.split
    group by bundles.bundle, senses.scope, identifiers.identifier

),

-- Documents that share an id get the same place in the random order.
counted as (

    select
        bundles.bundle,
        documents.turn,
        count(*) over (partition by bundles.bundle order by documents.turn) as documents,
        count(*) over (partition by bundles.bundle) as bundle_size
    from documents
    inner join bundles on documents.corpus = bundles.corpus and documents.split = bundles.split

),

-- The last turn in each twentieth of the bundle.
points as (

    select bundle, max(turn) as turn, max(documents) as documents
    from counted
    group by bundle, {{ quotient('20 * documents - 1', 'bundle_size') }}

)

select
    points.bundle,
    first_uses.scope,
    points.documents,
    count(case when first_uses.turn <= points.turn then 1 end) as concepts,
    {{ convention() }} as convention
from points
inner join first_uses on points.bundle = first_uses.bundle
group by points.bundle, first_uses.scope, points.documents
