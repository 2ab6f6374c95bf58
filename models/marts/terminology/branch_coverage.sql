-- One row per bundle, scope, terminology and branch, an untested one too.
-- Sums of fractions are rounded, so that the order of adding does not show.
{{ config(meta={'local': true}) }}

with cells as (

    select * from {{ ref('int_terminology_cells') }}
    where own_uses > 0

),

branches as (

    select * from {{ ref('stg_branches') }}

),

used as (

    select
        bundle,
        scope,
        terminology,
        branch,
        sum(weight * own_uses) as uses,
        count(*) as concepts,
        sum(weight) as weight
    from {{ ref('int_branch_uses') }}
    where own_uses is not null
    group by bundle, scope, terminology, branch

),

joined as (

    select
        cells.bundle,
        cells.scope,
        cells.terminology,
        cells.release,
        cells.own_uses as total_uses,
        branches.branch,
        branches.branch_name,
        branches.concepts as terminology_concepts,
        case when cells.mesh_category is null then branches.weight else branches.category_weight end
            as terminology_weight,
        coalesce(used.uses, 0) as uses,
        coalesce(used.concepts, 0) as concepts,
        coalesce(used.weight, 0) as weight
    from cells
    inner join branches on cells.terminology = branches.terminology
    left join used
        on
            cells.bundle = used.bundle
            and cells.scope = used.scope
            and cells.terminology = used.terminology
            and branches.branch = used.branch
    where cells.mesh_category is null or cells.mesh_category = branches.category

)

select
    bundle,
    scope,
    terminology,
    release,
    branch,
    branch_name,
    {{ rounded('uses', 6) }} as uses,
    total_uses,
    concepts,
    terminology_concepts,
    round({{ ratio('uses', 'total_uses') }}, 12) as corpus_share,
    round({{ ratio('weight', 'terminology_weight') }}, 12) as terminology_share,
    {{ convention() }} as convention
from joined
