-- One row per bundle, scope, mention, label and link: the senses that ambiguity and variation count.
{{ config(materialized='view', meta={'local': true}) }}

with mentions as (

    select * from {{ ref('int_mention_counts') }}

)

select
    bundle,
    scope,
    mention,
    label,
    link,
    {{ total('annotations') }} as annotations,
    {{ convention() }} as convention
from mentions
group by bundle, scope, mention, label, link
