-- One row per terminology, identifier of the corpora, and live concept that the identifier leads to.
-- An identifier with the terminology's prefix always has a row; any other only through a cross-reference.
{{ config(meta={'local': true}) }}

with identifiers as (

    select distinct identifier, resource from {{ ref('int_identifier_counts') }}
    where {{ is_concept() }}

),

terminologies as (

    select * from {{ ref('stg_terminologies') }}

),

concepts as (

    select * from {{ ref('stg_concepts') }}

),

redirects as (

    select * from {{ ref('stg_concept_redirects') }}

)

select
    terminologies.terminology,
    identifiers.identifier,
    case
        when redirects.status is not null then redirects.status
        when concepts.identifier is not null then 'current'
        else 'unknown'
    end as status,
    case when redirects.status is null then concepts.identifier else redirects.concept end as concept,
    coalesce(redirects.weight, 1) as weight
from identifiers
inner join terminologies on identifiers.resource = terminologies.prefix
left join concepts
    on terminologies.terminology = concepts.terminology and identifiers.identifier = concepts.identifier
left join redirects
    on terminologies.terminology = redirects.terminology and identifiers.identifier = redirects.identifier

union all

select redirects.terminology, redirects.identifier, redirects.status, redirects.concept, redirects.weight
from identifiers
inner join redirects on identifiers.identifier = redirects.identifier
where redirects.status = 'cross_reference'
