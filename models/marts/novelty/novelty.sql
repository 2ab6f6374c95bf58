-- One row per pair of bundles, scope and stratum that applies: how much of the right side is new.
{{ config(meta={'local': true}) }}

with comparisons as (

    select * from {{ ref('comparisons') }}

),

sorted as (

    select * from {{ ref('int_novelty_strata') }}

),

sides as (

    select bundle, scope, bool_or(has_concepts) as has_concepts
    from {{ ref('int_bundle_scopes') }}
    group by bundle, scope

),

strata (stratum, stratum_order) as (

    values ('memorized', 1), ('synonym', 2), ('new_concept', 3), ('unseen', 4)

),

counted as (

    select left_bundle, right_bundle, scope, stratum, {{ total('annotations') }} as annotations
    from sorted
    group by left_bundle, right_bundle, scope, stratum

),

cells as (

    select
        comparisons.left_bundle,
        comparisons.right_bundle,
        tested.scope,
        strata.stratum,
        strata.stratum_order,
        coalesce(counted.annotations, 0) as annotations
    from comparisons
    inner join sides as trained on comparisons.left_bundle = trained.bundle
    inner join sides as tested on comparisons.right_bundle = tested.bundle and trained.scope = tested.scope
    cross join strata
    left join counted
        on
            comparisons.left_bundle = counted.left_bundle
            and comparisons.right_bundle = counted.right_bundle
            and tested.scope = counted.scope
            and strata.stratum = counted.stratum
    where
        strata.stratum = 'memorized'
        or counted.annotations is not null
        or (strata.stratum <> 'unseen') = (trained.has_concepts and tested.has_concepts)

)

select
    left_bundle,
    right_bundle,
    scope,
    stratum,
    stratum_order,
    annotations,
    {{ ratio('annotations', 'sum(annotations) over (partition by left_bundle, right_bundle, scope)') }}
        as share,
    {{ convention() }} as convention
from cells
