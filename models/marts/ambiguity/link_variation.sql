-- One row per bundle, scope, label and link: how many mentions stand for it.
{{ config(materialized='view', meta={'local': true}) }}

with mentions as (

    select * from {{ ref('int_mention_counts') }}

)

select
    bundle,
    scope,
    label,
    link,
    count(distinct mention) as mentions,
    {{ total('annotations') }} as annotations,
    {{ convention() }} as convention
from mentions
where link is not null
group by bundle, scope, label, link
