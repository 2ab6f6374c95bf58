-- One row per name or synonym of a concept, in the newest loaded release of its terminology.
{{ config(materialized='ephemeral') }}

with latest as (

    select * from {{ ref('stg_terminologies') }}
    where is_latest

),

names as (

    select terminology, identifier, name, true as is_preferred
    from {{ ref('stg_concepts') }}
    where not is_obsolete

    union all

    select terminology, identifier, synonym as name, false as is_preferred
    from {{ ref('stg_concept_synonyms') }}

)

select terminology, identifier, name, is_preferred
from names
where terminology in (select latest.terminology from latest)
