-- One row per pair of bundles, scope and level: how far the two sides' sets coincide.
{{ config(meta={'local': true}) }}

with comparisons as (

    select * from {{ ref('comparisons') }}

),

items as (

    select * from {{ ref('int_overlap_items') }}

),

bundle_scopes as (

    select distinct bundle, scope, has_links, has_concepts from {{ ref('int_bundle_scopes') }}

),

levels (level) as (

    values ('token'), ('mention_token'), ('mention'), ('identifier')

),

sizes as (

    select
        bundle,
        scope,
        level,
        count(*) as items,
        count(case when {{ is_concept() }} then 1 end) as real_items,
        sum(case when {{ is_concept() }} then occurrences end) as real_occurrences
    from items
    group by bundle, scope, level

),

shared as (

    select
        comparisons.left_bundle,
        comparisons.right_bundle,
        tested.scope,
        tested.level,
        count(*) as items,
        count(case when {{ is_concept('tested') }} then 1 end) as real_items,
        sum(case when {{ is_concept('tested') }} then tested.occurrences end) as real_occurrences
    from comparisons
    inner join items as tested on comparisons.right_bundle = tested.bundle
    inner join items as trained
        on
            comparisons.left_bundle = trained.bundle
            and tested.scope = trained.scope
            and tested.level = trained.level
            and tested.item = trained.item
    group by comparisons.left_bundle, comparisons.right_bundle, tested.scope, tested.level

),

cells as (

    select
        comparisons.left_bundle,
        comparisons.right_bundle,
        trained.scope,
        levels.level,
        case when levels.level = 'token' then 'all' else trained.scope end as item_scope,
        -- 0 where an empty set is a fact, NULL where the level does not apply.
        case when levels.level <> 'identifier' or trained.has_links then 0 end as left_zero,
        case when levels.level <> 'identifier' or tested.has_links then 0 end as right_zero,
        case when levels.level <> 'identifier' or (trained.has_concepts and tested.has_concepts) then 0 end
            as real_zero
    from comparisons
    inner join bundle_scopes as trained on comparisons.left_bundle = trained.bundle
    inner join
        bundle_scopes as tested
        on comparisons.right_bundle = tested.bundle and trained.scope = tested.scope
    cross join levels

),

counted as (

    select
        cells.left_bundle,
        cells.right_bundle,
        cells.scope,
        cells.level,
        coalesce(trained.items, cells.left_zero) as left_size,
        coalesce(tested.items, cells.right_zero) as right_size,
        coalesce(shared.items, cells.left_zero + cells.right_zero) as shared,
        coalesce(shared.real_items, 0) + cells.real_zero as contained,
        tested.real_items as containable,
        coalesce(tested.real_occurrences, cells.right_zero) as occurrences,
        coalesce(shared.real_occurrences, 0) + cells.real_zero as seen
    from cells
    left join sizes as trained
        on
            cells.left_bundle = trained.bundle
            and cells.item_scope = trained.scope
            and cells.level = trained.level
    left join sizes as tested
        on
            cells.right_bundle = tested.bundle
            and cells.item_scope = tested.scope
            and cells.level = tested.level
    left join shared
        on
            cells.left_bundle = shared.left_bundle
            and cells.right_bundle = shared.right_bundle
            and cells.item_scope = shared.scope
            and cells.level = shared.level

)

select
    left_bundle,
    right_bundle,
    scope,
    level,
    left_size,
    right_size,
    shared,
    {{ ratio('shared', 'left_size + right_size - shared') }} as jaccard,
    {{ ratio('contained', 'containable') }} as containment,
    cast(occurrences as bigint) as occurrences,
    cast(seen as bigint) as seen,
    {{ ratio('seen', 'occurrences') }} as seen_rate,
    {{ convention() }} as convention
from counted
