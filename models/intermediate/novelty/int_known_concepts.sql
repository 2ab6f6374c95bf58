-- One row per compared bundle, scope, link and concept of that link.
{{ config(meta={'local': true}) }}

with links as (

    select distinct bundle, scope, link from {{ ref('int_compared_mentions') }}

),

concepts as (

    select distinct link, identifier
    from {{ ref('int_link_identifiers') }}
    where {{ is_concept() }}

)

select links.bundle, links.scope, links.link, concepts.identifier
from links
inner join concepts on links.link = concepts.link
