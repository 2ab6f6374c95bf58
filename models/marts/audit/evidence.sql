-- One row per bundle and scope: how much of it rests on a few strings, a few documents or a single use.
{{ config(meta={'local': true}) }}

with mentions as (

    select * from {{ ref('int_mention_counts') }}
    where not is_part

),

mention_strings as (

    select distinct counted_mention as mention, mention_string from {{ ref('int_mention_strings') }}

),

concepts_of_links as (

    select distinct link, identifier from {{ ref('int_link_identifiers') }}
    where {{ is_concept() }}

),

documents as (

    select * from {{ ref('int_documents') }}

),

document_counts as (

    select * from {{ ref('int_document_counts') }}

),

senses as (

    select * from {{ ref('int_scope_senses') }}

),

bundles as (

    select * from {{ ref('bundles') }}

),

bundle_scopes as (

    select distinct bundle, scope, has_concepts from {{ ref('int_bundle_scopes') }}

),

parts as (

    select annotations.document_key, senses.scope, count(*) as annotations
    from {{ ref('annotations') }} as annotations
    inner join
        senses
        on annotations.label = senses.label and annotations.link is not distinct from senses.link
    where annotations.is_part
    group by annotations.document_key, senses.scope

),

-- The annotations of each string and of each document.
carriers as (

    select mentions.bundle, mentions.scope, 'string' as carrier, sum(mentions.annotations) as annotations
    from mentions
    inner join mention_strings on mentions.mention = mention_strings.mention
    group by mentions.bundle, mentions.scope, mention_strings.mention_string

    union all

    select
        bundles.bundle,
        document_counts.scope,
        'document' as carrier,
        document_counts.annotations - coalesce(parts.annotations, 0) as annotations
    from document_counts
    inner join documents on document_counts.document_key = documents.document_key
    inner join bundles on documents.corpus = bundles.corpus and documents.split = bundles.split
    left join
        parts
        on document_counts.document_key = parts.document_key and document_counts.scope = parts.scope

),

-- Strings or documents with equally many annotations are grouped, to avoid sorting them all.
sizes as (

    select
        bundle,
        scope,
        carrier,
        annotations,
        count(*) as carriers,
        sum(count(*)) over (partition by bundle, scope, carrier order by annotations desc)
        - count(*) as larger
    from carriers
    group by bundle, scope, carrier, annotations

),

concentration as (

    select
        bundle,
        scope,
        {{ total("case when carrier = 'string' then carriers end") }} as strings,
        {{ total("case when carrier = 'string' then carriers * annotations end") }} as annotations,
    {% for carrier in ['string', 'document'] %}
        sum(case
            when carrier = '{{ carrier }}' and larger < 10 then least(carriers, 10 - larger) * annotations
            end) as in_top_{{ carrier }}s{{ ',' if not loop.last }}
    {% endfor %}
    from sizes
    group by bundle, scope

),

concept_uses as (

    select mentions.bundle, mentions.scope, sum(mentions.annotations) as uses
    from mentions
    inner join concepts_of_links on mentions.link = concepts_of_links.link
    group by mentions.bundle, mentions.scope, concepts_of_links.identifier

),

concepts as (

    select bundle, scope, count(*) as concepts, count(case when uses = 1 then 1 end) as seen_once
    from concept_uses
    group by bundle, scope

),

bundle_sizes as (

    select bundles.bundle, count(*) as documents
    from documents
    inner join bundles on documents.corpus = bundles.corpus and documents.split = bundles.split
    group by bundles.bundle

)

select
    bundle_scopes.bundle,
    bundle_scopes.scope,
    coalesce(bundle_sizes.documents, 0) as documents,
    coalesce(concentration.annotations, 0) as annotations,
    coalesce(concentration.strings, 0) as strings,
    {{ ratio('concentration.in_top_strings', 'concentration.annotations') }} as top10_string_share,
    {{ ratio('concentration.in_top_documents', 'concentration.annotations') }} as top10_document_share,
    case when bundle_scopes.has_concepts then coalesce(concepts.concepts, 0) end as concepts,
    case when bundle_scopes.has_concepts then coalesce(concepts.seen_once, 0) end as concepts_seen_once,
    {{ ratio('concepts.seen_once', 'concepts.concepts') }} as seen_once_share,
    {{ convention() }} as convention
from bundle_scopes
left join bundle_sizes on bundle_scopes.bundle = bundle_sizes.bundle
left join
    concentration
    on bundle_scopes.bundle = concentration.bundle and bundle_scopes.scope = concentration.scope
left join concepts on bundle_scopes.bundle = concepts.bundle and bundle_scopes.scope = concepts.scope
