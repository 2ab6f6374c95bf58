-- One row per pair of bundles, scope, and split, label, mention and link of the right side, with what the
-- left side knows of its string. A view, because n splits make n squared pairs.
{{ config(materialized='view', meta={'local': true}) }}

with comparisons as (

    select * from {{ ref('int_comparisons') }}

),

mentions as (

    select * from {{ ref('int_compared_mentions') }}

),

known_strings as (

    select * from {{ ref('int_known_strings') }}

)

select
    comparisons.left_bundle,
    comparisons.right_bundle,
    mentions.scope,
    mentions.corpus,
    mentions.split,
    mentions.label,
    mentions.mention,
    mentions.link,
    mentions.mention_string,
    mentions.concept_link,
    mentions.split_has_concepts,
    mentions.annotations,
    known_strings.concept_link as lookup_link,
    known_strings.mention_string is not null as is_memorized
from comparisons
inner join mentions on comparisons.right_bundle = mentions.bundle
left join known_strings
    on
        comparisons.left_bundle = known_strings.bundle
        and mentions.scope = known_strings.scope
        and mentions.mention_string = known_strings.mention_string
