-- One row per compared bundle, scope and string, with the string's commonest link that has a concept, if any.
{{ config(meta={'local': true}) }}

with links as (

    select bundle, scope, mention_string, concept_link, {{ total('annotations') }} as annotations
    from {{ ref('int_compared_mentions') }}
    group by bundle, scope, mention_string, concept_link

),

ranked as (

    select
        *,
        row_number() over (
            partition by bundle, scope, mention_string
            order by concept_link is null asc, annotations desc, concept_link asc
        ) as place
    from links

)

select bundle, scope, mention_string, concept_link
from ranked
where place = 1
