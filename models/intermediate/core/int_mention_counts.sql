-- One row per bundle, scope, label, mention, link and is_part.
{{ config(meta={'local': true}) }}

with counts as (

    select corpus, split, label, {{ counted_mention('mention') }} as mention, link, is_part, annotations
    from {{ ref('int_annotation_counts') }}

),

senses as (

    select * from {{ ref('int_scope_senses') }}

),

bundles as (

    select * from {{ ref('int_bundles') }}

)

select
    bundles.bundle,
    senses.scope,
    counts.label,
    counts.mention,
    counts.link,
    counts.is_part,
    {{ total('counts.annotations') }} as annotations
from counts
inner join senses on counts.label = senses.label and counts.link is not distinct from senses.link
inner join bundles on counts.corpus = bundles.corpus and counts.split = bundles.split
group by bundles.bundle, senses.scope, counts.label, counts.mention, counts.link, counts.is_part
