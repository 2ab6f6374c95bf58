-- One row per bundle and scope: the paper's Table 1.
{{ config(meta={'local': true}) }}

with members as (

    select * from {{ ref('int_bundle_scopes') }}

),

documents as (

    select * from {{ ref('int_documents') }}

),

corpora as (

    select * from {{ ref('corpora') }}

),

label_distribution as (

    select * from {{ ref('label_distribution') }}

),

identifier_counts as (

    select * from {{ ref('int_identifier_counts') }}

),

distributions as (

    select * from {{ ref('distributions') }}

),

split_sizes as (

    select
        corpus,
        split,
        count(*) as documents,
        sum(passages) as passages,
        count(sentences) as documents_with_sentences,
        sum(sentences) as sentences,
        sum(tokens) as tokens
    from documents
    group by corpus, split

),

sizes as (

    select
        members.bundle,
        members.scope,
        {{ comma_list('corpora.document_type') }} as document_type,
        coalesce({{ total('split_sizes.documents') }}, 0) as documents,
        coalesce({{ total('split_sizes.passages') }}, 0) as passages,
        case
            when sum(split_sizes.documents_with_sentences) = sum(split_sizes.documents)
                then {{ total('split_sizes.sentences') }}
        end as sentences,
        coalesce({{ total('split_sizes.tokens') }}, 0) as tokens
    from members
    inner join corpora on members.corpus = corpora.corpus
    left join split_sizes on members.corpus = split_sizes.corpus and members.split = split_sizes.split
    group by members.bundle, members.scope

),

labels as (

    select
        bundle,
        scope,
        count(*) as labels,
        sum(share * log2(1 / share)) as label_entropy,
        {{ total('annotations') }} as annotations
    from label_distribution
    group by bundle, scope

),

resources as (

    select bundle, scope, {{ comma_list('resource') }} as identifier_resources
    from identifier_counts
    group by bundle, scope

),

figures as (

    select
        bundle,
        scope,
        max(case when measure = 'ambiguity' then n end) as mentions,
        max(case when measure = 'identifier_redundancy' then n end) as identifiers,
        max(case when measure = 'annotations_per_document' then mean end) as annotations_per_document,
        max(case when measure = 'mentions_per_document' then mean end) as mentions_per_document,
        max(case when measure = 'identifiers_per_document' then mean end) as identifiers_per_document,
        max(case when measure = 'ambiguity' then mean end) as ambiguity,
        max(case when measure = 'variation' then mean end) as variation
    from distributions
    group by bundle, scope

)

select
    sizes.bundle,
    sizes.scope,
    sizes.document_type,
    resources.identifier_resources,
    sizes.documents,
    sizes.passages,
    sizes.sentences,
    sizes.tokens,
    coalesce(labels.labels, 0) as labels,
    labels.label_entropy,
    coalesce(labels.annotations, 0) as annotations,
    figures.mentions,
    figures.identifiers,
    figures.annotations_per_document,
    figures.mentions_per_document,
    figures.identifiers_per_document,
    figures.ambiguity,
    figures.variation,
    {{ convention() }} as convention
from sizes
left join labels on sizes.bundle = labels.bundle and sizes.scope = labels.scope
left join resources on sizes.bundle = resources.bundle and sizes.scope = resources.scope
left join figures on sizes.bundle = figures.bundle and sizes.scope = figures.scope
