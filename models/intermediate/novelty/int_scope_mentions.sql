-- One row per scope, split, label, mention, link and is_part.
{{ config(materialized='view', meta={'local': true}) }}

with counts as (

    select * from {{ ref('int_annotation_counts') }}

),

senses as (

    select * from {{ ref('int_scope_senses') }}

),

strings as (

    select * from {{ ref('int_mention_strings') }}

)

select
    senses.scope,
    counts.corpus,
    counts.split,
    counts.label,
    counts.mention,
    strings.counted_mention,
    strings.mention_string,
    counts.link,
    counts.is_part,
    counts.annotations
from counts
inner join senses on counts.label = senses.label and counts.link is not distinct from senses.link
inner join strings on counts.mention = strings.mention
