-- One row per bundle, scope and terminology whose identifiers it uses: where all the weight goes.
{{ config(meta={'local': true}) }}

with cells as (

    select * from {{ ref('int_terminology_cells') }}
    where own_uses > 0

),

identifiers as (

    select bundle, scope, terminology, sum(identifiers) as identifiers
    from {{ ref('resolution_summary') }}
    group by bundle, scope, terminology

),

branches as (

    select
        bundle,
        scope,
        terminology,
        count(*) as branches,
        count(case when concepts > 0 then 1 end) as tested_branches
    from {{ ref('branch_coverage') }}
    group by bundle, scope, terminology

),

placed as (

    select bundle, scope, terminology, sum(weight * own_uses) as uses
    from {{ ref('int_branch_uses') }}
    group by bundle, scope, terminology

),

outside as (

    select bundle, scope, terminology, sum(corpus_share) as share
    from {{ ref('outside_category') }}
    group by bundle, scope, terminology

),

depths as (

    select
        bundle,
        scope,
        terminology,
        sum(depth * share) as mean_depth,
        sum(depth * terminology_share) as terminology_mean_depth
    from {{ ref('depth_distribution') }}
    group by bundle, scope, terminology

),

joined as (

    select
        cells.*,
        identifiers.identifiers,
        coalesce(branches.branches, 0) as branches,
        coalesce(branches.tested_branches, 0) as tested_branches,
        least(coalesce(placed.uses, 0), cells.resolved_uses) as placed_uses,
        case when cells.mesh_category is not null then least(coalesce(outside.share, 0), 1) end
            as outside_share,
        depths.mean_depth,
        depths.terminology_mean_depth
    from cells
    inner join identifiers
        on
            cells.bundle = identifiers.bundle
            and cells.scope = identifiers.scope
            and cells.terminology = identifiers.terminology
    left join branches
        on
            cells.bundle = branches.bundle
            and cells.scope = branches.scope
            and cells.terminology = branches.terminology
    left join placed
        on
            cells.bundle = placed.bundle
            and cells.scope = placed.scope
            and cells.terminology = placed.terminology
    left join outside
        on
            cells.bundle = outside.bundle
            and cells.scope = outside.scope
            and cells.terminology = outside.terminology
    left join depths
        on
            cells.bundle = depths.bundle
            and cells.scope = depths.scope
            and cells.terminology = depths.terminology

)

select
    bundle,
    scope,
    terminology,
    release,
    mesh_category,
    own_uses as uses,
    cast(identifiers as bigint) as identifiers,
    own_concepts as concepts,
    branches,
    tested_branches,
    round({{ ratio('placed_uses', 'own_uses') }}, 12) as placed_share,
    round({{ ratio('resolved_uses - placed_uses', 'own_uses') }}, 12) as unplaced_share,
    {{ ratio('own_uses - resolved_uses', 'own_uses') }} as unresolved_share,
    {{ rounded('mean_depth', 8) }} as mean_depth,
    {{ rounded('terminology_mean_depth', 8) }} as terminology_mean_depth,
    {{ convention() }} as convention,
    round(outside_share, 10) as outside_category_share
from joined
