-- One row per bundle, scope, terminology and depth, beside the terminology's own share of that depth.
{{ config(meta={'local': true}) }}

with cells as (

    select * from {{ ref('int_terminology_cells') }}
    where own_uses > 0

),

uses as (

    select * from {{ ref('int_concept_uses') }}
    where own_uses is not null

),

concept_depths as (

    select * from {{ ref('stg_concept_depths') }}

),

terminology_depths as (

    select * from {{ ref('stg_terminology_depths') }}

),

both_sides as (

    select
        uses.bundle,
        uses.scope,
        uses.terminology,
        concept_depths.depth,
        uses.own_uses * concept_depths.weight as uses,
        0 as own_weight
    from uses
    inner join concept_depths
        on uses.terminology = concept_depths.terminology and uses.concept = concept_depths.identifier

    union all

    select
        cells.bundle,
        cells.scope,
        cells.terminology,
        terminology_depths.depth,
        0 as uses,
        terminology_depths.weight as own_weight
    from cells
    inner join terminology_depths
        on
            cells.terminology = terminology_depths.terminology
            and cells.mesh_category is not distinct from terminology_depths.category

),

summed as (

    select
        bundle,
        scope,
        terminology,
        depth,
        sum(uses) as uses,
        sum(own_weight) as own_weight,
        sum(sum(uses)) over (partition by bundle, scope, terminology) as total_uses,
        sum(sum(own_weight)) over (partition by bundle, scope, terminology) as total_weight
    from both_sides
    group by bundle, scope, terminology, depth

)

select
    summed.bundle,
    summed.scope,
    summed.terminology,
    cells.release,
    summed.depth,
    {{ rounded('summed.uses', 6) }} as uses,
    round({{ ratio('summed.uses', 'summed.total_uses') }}, 12) as share,
    round({{ ratio('summed.own_weight', 'summed.total_weight') }}, 12) as terminology_share,
    {{ convention() }} as convention
from summed
inner join cells
    on summed.bundle = cells.bundle and summed.scope = cells.scope and summed.terminology = cells.terminology
