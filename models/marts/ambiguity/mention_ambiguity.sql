-- One row per bundle, scope and mention, with the number of its distinct (label, link) pairs.
{{ config(materialized='view', meta={'local': true}) }}

with mentions as (

    select * from {{ ref('int_mention_counts') }}

),

senses as (

    select bundle, scope, mention, label, link, sum(annotations) as annotations
    from mentions
    group by bundle, scope, mention, label, link

)

select
    bundle,
    scope,
    mention,
    count(*) as senses,
    {{ total('annotations') }} as annotations,
    {{ ratio('max(annotations)', 'sum(annotations)') }} as dominant_share,
    {{ convention() }} as convention
from senses
group by bundle, scope, mention
