-- One row per loaded terminology.
with terminologies as (

    select * from {{ ref('stg_terminologies') }}

),

branches as (

    select terminology, count(*) as branches
    from {{ ref('stg_branches') }}
    group by terminology

)

select
    terminologies.terminology,
    terminologies.kind,
    terminologies.prefix,
    terminologies.release,
    terminologies.released,
    terminologies.is_latest,
    terminologies.concepts,
    terminologies.obsolete_concepts,
    terminologies.alternative_identifiers,
    terminologies.cross_references,
    coalesce(branches.branches, 0) as branches,
    terminologies.anchor_source
from terminologies
left join branches on terminologies.terminology = branches.terminology
