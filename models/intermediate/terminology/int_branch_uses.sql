-- One row per bundle, scope, terminology, branch and concept used: the concept's weight in the branch.
{{ config(meta={'local': true}) }}

with uses as (

    select * from {{ ref('int_concept_uses') }}

),

branches as (

    select * from {{ ref('stg_concept_branches') }}

)

select
    uses.bundle,
    uses.scope,
    uses.terminology,
    branches.branch,
    uses.concept,
    case when uses.mesh_category is null then branches.weight else branches.category_weight end as weight,
    uses.own_uses,
    uses.all_uses
from uses
inner join branches on uses.terminology = branches.terminology and uses.concept = branches.identifier
where uses.mesh_category is null or uses.mesh_category = branches.category
