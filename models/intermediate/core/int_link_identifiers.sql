-- One row per identifier of a link, as the convention spells the link.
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

-- Without their NIL parts, several stored links can be the same link. The first of them is used.
ranked as (

    select
        *,
        dense_rank() over (partition by link order by stored_link <> link, stored_link) as spelling
    from counted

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
from ranked
where spelling = 1
