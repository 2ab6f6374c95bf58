-- One row per bundle, scope, MeSH release and branch of another category than the scope's: the weight of
-- the concepts that have no place in the scope's category, and so none in branch_coverage.
{{ config(meta={'local': true}) }}

with cells as (

    select * from {{ ref('int_terminology_cells') }}

),

uses as (

    select * from {{ ref('int_concept_uses') }}
    where own_uses is not null

),

concepts as (

    select * from {{ ref('stg_concepts') }}

),

weights as (

    select * from {{ ref('stg_concept_branches') }}

),

branches as (

    select * from {{ ref('stg_branches') }}

),

outside as (

    select
        uses.bundle,
        uses.scope,
        uses.terminology,
        weights.branch,
        sum(weights.weight * uses.own_uses) as uses,
        count(*) as concepts
    from uses
    inner join concepts on uses.terminology = concepts.terminology and uses.concept = concepts.identifier
    inner join weights on uses.terminology = weights.terminology and uses.concept = weights.identifier
    where instr(concepts.categories, uses.mesh_category) = 0
    group by uses.bundle, uses.scope, uses.terminology, weights.branch

)

select
    outside.bundle,
    outside.scope,
    outside.terminology,
    cells.release,
    cells.mesh_category,
    outside.branch,
    branches.branch_name,
    {{ rounded('outside.uses', 6) }} as uses,
    cells.own_uses as total_uses,
    outside.concepts,
    round({{ ratio('outside.uses', 'cells.own_uses') }}, 12) as corpus_share,
    {{ convention() }} as convention
from outside
inner join cells
    on
        outside.bundle = cells.bundle
        and outside.scope = cells.scope
        and outside.terminology = cells.terminology
inner join branches on outside.terminology = branches.terminology and outside.branch = branches.branch
