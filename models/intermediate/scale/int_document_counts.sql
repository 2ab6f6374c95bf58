-- One row per document and scope in which it has annotations.
{{ config(meta={'local': true}) }}

with annotations as (

    select corpus, document_key, label, {{ counted_mention('mention') }} as mention, link
    from {{ ref('int_annotations') }}

),

senses as (

    select * from {{ ref('int_scope_senses') }}

),

identifiers as (

    select * from {{ ref('int_link_identifiers') }}

),

scoped as (

    select annotations.corpus, annotations.document_key, senses.scope, annotations.mention, annotations.link
    from annotations
    inner join
        senses
        on annotations.label = senses.label and annotations.link is not distinct from senses.link

),

mentions as (

    select corpus, document_key, scope, count(*) as annotations, count(distinct mention) as mentions
    from scoped
    group by corpus, document_key, scope

),

linked as (

    select scoped.document_key, scoped.scope, count(distinct identifiers.identifier) as identifiers
    from scoped
    inner join identifiers on scoped.link = identifiers.link
    group by scoped.document_key, scoped.scope

)

select
    mentions.corpus,
    mentions.document_key,
    mentions.scope,
    mentions.annotations,
    mentions.mentions,
    coalesce(linked.identifiers, 0) as identifiers
from mentions
left join linked on mentions.document_key = linked.document_key and mentions.scope = linked.scope
