-- One row per pair of bundles, scope, and distinct string and link of the right side that is not memorized.
{{ config(materialized='view', meta={'local': true}) }}

with sorted as (

    select * from {{ ref('int_novelty_strata') }}

)

select
    left_bundle,
    right_bundle,
    scope,
    mention_string,
    concept_link as link,
    min(stratum) as stratum,
    min(mention) as mention,
    {{ total('annotations') }} as annotations,
    {{ convention() }} as convention
from sorted
where stratum <> 'memorized' and (concept_link is not null or not split_has_concepts)
group by left_bundle, right_bundle, scope, mention_string, concept_link
