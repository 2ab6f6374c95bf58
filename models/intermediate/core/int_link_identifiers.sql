-- One row per identifier of a link, as the convention spells the link.
{{ config(meta={'local': true}) }}

with stored_identifiers as (

    select distinct link, concept_link, identifier_index, identifier, resource, is_nil, join_kind, match_type
    from {{ ref('stg_link_identifiers') }}

),

counted as (

    select
        link as stored_link,
        case when {{ convention() }} = 'paper' then link else concept_link end as link,
        concept_link,
        identifier_index,
        identifier,
        resource,
        is_nil,
        join_kind,
        match_type
    from stored_identifiers
    where {{ is_concept() }} or {{ convention() }} = 'paper'

),

spelled as (

    select counted.*
    from counted
    left join {{ ref('int_link_spellings') }} as spellings on counted.link = spellings.link
    where counted.stored_link = coalesce(spellings.stored_link, counted.link)

)

select
    link,
    concept_link,
    cast(row_number() over (partition by link order by identifier_index) - 1 as int) as identifier_index,
    identifier,
    resource,
    is_nil,
    case when count(*) over (partition by link) = 1 then 'single' else join_kind end as join_kind,
    match_type
from spelled
