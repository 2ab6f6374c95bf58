-- One row per bundle, scope and terminology that some identifier leads to: the denominators of its figures.
{{ config(meta={'local': true}) }}

with uses as (

    select * from {{ ref('int_concept_uses') }}

),

terminologies as (

    select * from {{ ref('stg_terminologies') }}

)

select
    uses.bundle,
    uses.scope,
    uses.terminology,
    terminologies.release,
    uses.mesh_category,
    cast(round(coalesce(sum(uses.own_uses), 0)) as bigint) as own_uses,
    cast(round(coalesce(sum(case when uses.concept is not null then uses.own_uses end), 0)) as bigint)
        as resolved_uses,
    cast(round(coalesce(sum(case when uses.concept is not null then uses.all_uses end), 0)) as bigint)
        as mapped_uses,
    count(case when uses.own_uses is not null then uses.concept end) as own_concepts
from uses
inner join terminologies on uses.terminology = terminologies.terminology
group by uses.bundle, uses.scope, uses.terminology, terminologies.release, uses.mesh_category
