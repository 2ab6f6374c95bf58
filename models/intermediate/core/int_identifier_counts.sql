-- One row per bundle, scope and identifier. NIL is here under the paper convention.
{{ config(meta={'local': true}) }}

with mentions as (

    select * from {{ ref('int_mention_counts') }}

),

identifiers as (

    select * from {{ ref('int_link_identifiers') }}

)

select
    mentions.bundle,
    mentions.scope,
    identifiers.identifier,
    identifiers.resource,
    identifiers.is_nil,
    {{ total('mentions.annotations') }} as uses
from mentions
inner join identifiers on mentions.link = identifiers.link
group by mentions.bundle, mentions.scope, identifiers.identifier, identifiers.resource, identifiers.is_nil
