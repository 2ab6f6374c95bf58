-- One row per bundle, scope, terminology and identifier with its prefix: what the identifier stands for.
{{ config(meta={'local': true}) }}

with counts as (

    select * from {{ ref('int_identifier_counts') }}

),

resolved as (

    select terminology, identifier, status, min(concept) as concept, count(concept) as concepts
    from {{ ref('int_identifier_concepts') }}
    where status <> 'cross_reference'
    group by terminology, identifier, status

),

concepts as (

    select * from {{ ref('stg_concepts') }}

),

terminologies as (

    select * from {{ ref('stg_terminologies') }}

),

scope_categories as (

    select * from {{ ref('stg_scope_categories') }}
    where category <> 'all'

),

-- MeSH files mental disorders under psychiatry, but disease corpora annotate them as diseases.
mental_disorders as (

    select terminology, identifier from {{ ref('stg_concept_branches') }}
    where branch = 'F03'

)

select
    counts.bundle,
    counts.scope,
    resolved.terminology,
    terminologies.release,
    counts.identifier,
    resolved.status,
    resolved.concept,
    resolved.concepts,
    concepts.name,
    concepts.depth,
    concepts.categories as mesh_categories,
    instr(concepts.categories, scope_categories.category) > 0 as is_in_category,
    instr(concepts.categories, scope_categories.category) > 0
    or (scope_categories.category = 'C' and mental_disorders.identifier is not null) as suits_scope,
    counts.uses,
    {{ convention() }} as convention
from counts
inner join resolved on counts.identifier = resolved.identifier
inner join terminologies on resolved.terminology = terminologies.terminology
left join concepts
    on
        resolved.terminology = concepts.terminology
        and coalesce(resolved.concept, resolved.identifier) = concepts.identifier
left join mental_disorders
    on
        concepts.terminology = mental_disorders.terminology
        and concepts.identifier = mental_disorders.identifier
left join scope_categories on counts.scope = scope_categories.scope
