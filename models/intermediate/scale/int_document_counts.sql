-- One row per document and scope in which it has annotations.
{{ config(meta={'local': true}) }}

with annotations as (

    select document_key, label, link, {{ counted_mention('mention') }} as mention
    from {{ ref('int_annotations') }}

),

scopes as (

    select scope, scope_order from {{ ref('stg_scopes') }}

),

-- Every annotation passes through here, so strings become numbers and a document's repeats are merged early.
senses as (

    select
        scopes.scope_order,
        senses.label,
        senses.link,
        cast(dense_rank() over (order by senses.label, senses.link) as int) as sense
    from {{ ref('int_scope_senses') }} as senses
    inner join scopes on senses.scope = scopes.scope

),

numbers as (

    select distinct label, link, sense from senses

),

identifiers as (

    select
        senses.scope_order,
        senses.sense,
        cast(dense_rank() over (order by identifiers.identifier) as int) as identifier
    from senses
    inner join {{ ref('int_link_identifiers') }} as identifiers on senses.link = identifiers.link

),

uses as (

    select annotations.document_key, numbers.sense, annotations.mention, count(*) as annotations
    from annotations
    inner join numbers
        on annotations.label = numbers.label and annotations.link is not distinct from numbers.link
    group by annotations.document_key, numbers.sense, annotations.mention

),

mentions as (

    select
        uses.document_key,
        senses.scope_order,
        {{ total('uses.annotations') }} as annotations,
        count(distinct uses.mention) as mentions
    from uses
    inner join senses on uses.sense = senses.sense
    group by uses.document_key, senses.scope_order

),

linked as (

    select uses.document_key, identifiers.scope_order, count(distinct identifiers.identifier) as identifiers
    from uses
    inner join identifiers on uses.sense = identifiers.sense
    group by uses.document_key, identifiers.scope_order

)

select
    documents.corpus,
    mentions.document_key,
    scopes.scope,
    mentions.annotations,
    mentions.mentions,
    coalesce(linked.identifiers, 0) as identifiers
from mentions
inner join scopes on mentions.scope_order = scopes.scope_order
inner join {{ ref('int_documents') }} as documents on mentions.document_key = documents.document_key
left join linked on mentions.document_key = linked.document_key and mentions.scope_order = linked.scope_order
