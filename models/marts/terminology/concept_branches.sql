-- One row per terminology, live concept and branch that it has weight in.
{{ config(materialized='view') }}

with weights as (

    select * from {{ ref('stg_concept_branches') }}

),

branches as (

    select * from {{ ref('stg_branches') }}

)

select
    weights.terminology,
    weights.identifier,
    weights.branch,
    branches.branch_name,
    weights.weight,
    weights.category as mesh_category,
    weights.category_weight
from weights
inner join branches on weights.terminology = branches.terminology and weights.branch = branches.branch
