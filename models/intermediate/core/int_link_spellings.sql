-- One row per link of the strict convention that is stored only with NIL parts.
-- Several stored links can stand for it, from any corpora. The first of them is used.
with links as (

    select distinct link, concept_link from {{ ref('stg_link_identifiers') }}
    where {{ convention() }} = 'strict' and concept_link is not null

)

select concept_link as link, min(link) as stored_link
from links
group by concept_link
having not bool_or(link = concept_link)
