-- One row per bundle, scope and label.
{{ config(meta={'local': true}) }}

with mentions as (

    select * from {{ ref('int_mention_counts') }}

),

labels as (

    select
        bundle, scope, label, {{ total('annotations') }} as annotations, count(distinct mention) as mentions
    from mentions
    group by bundle, scope, label

)

select
    bundle,
    scope,
    label,
    annotations,
    mentions,
    {{ ratio('annotations', 'sum(annotations) over (partition by bundle, scope)') }} as share,
    {{ convention() }} as convention
from labels
