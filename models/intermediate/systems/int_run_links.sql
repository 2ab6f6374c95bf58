-- One row per run, side and link that has a concept, with its concepts in order.
-- Where the run names a terminology, an identifier that leads to just one of its concepts stands for it.
{{ config(meta={'local': true}) }}

with runs as (

    select * from {{ ref('int_runs') }}

),

gold as (

    select * from {{ ref('int_run_gold') }}

),

gold_links as (

    select * from {{ ref('int_link_identifiers') }}

),

predicted_links as (

    select * from {{ ref('stg_predicted_links') }}

),

redirects as (

    select * from {{ ref('stg_concept_redirects') }}

),

identifiers as (

    select distinct gold.run_key, true as is_gold, gold.link, gold_links.identifier
    from gold
    inner join gold_links on gold.link = gold_links.link
    where {{ is_concept('gold_links') }}
    union all
    select run_key, false as is_gold, link, identifier from predicted_links
    where {{ is_concept() }}

),

successors as (

    select runs.run_key, redirects.identifier, min(redirects.concept) as concept
    from runs
    inner join redirects on runs.terminology = redirects.terminology
    group by runs.run_key, redirects.identifier
    having count(redirects.concept) = 1

)

select
    identifiers.run_key,
    identifiers.is_gold,
    identifiers.link,
    {{ sorted_set('coalesce(successors.concept, identifiers.identifier)') }} as concepts
from identifiers
left join successors
    on identifiers.run_key = successors.run_key and identifiers.identifier = successors.identifier
group by identifiers.run_key, identifiers.is_gold, identifiers.link
