-- One row per distinct mention of the warehouse, with its string.
{{ config(meta={'local': true}) }}

with mentions as (

    select distinct mention from {{ ref('int_annotation_counts') }}

)

select
    mention,
    {{ counted_mention('mention') }} as counted_mention,
    {{ mention_string('mention') }} as mention_string
from mentions
