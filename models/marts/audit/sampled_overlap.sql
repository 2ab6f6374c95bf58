-- One row per pair of bundles, scope and level: the Jaccard index of samples of one size.
{{ config(meta={'local': true}) }}

with overlap as (

    select
        *,
        case when level = 'token' then 'all' else scope end as item_scope,
        {{ level_sample_size('level') }} as sample_size
    from {{ ref('overlap') }}

),

comparisons as (

    select * from {{ ref('comparisons') }}

),

samples as (

    select * from {{ ref('int_sampled_items') }}

),

pools as (

    select bundle, scope, level, {{ total('occurrences') }} as occurrences
    from {{ ref('int_overlap_items') }}
    group by bundle, scope, level

),

sizes as (

    select bundle, scope, level, draw, count(*) as items
    from samples
    group by bundle, scope, level, draw

),

-- The right side takes another draw, so that the two samples share no random numbers.
{% set left_draw = '(tested.draw + 1) % ' ~ sample_count() %}

shared as (

    select
        comparisons.left_bundle,
        comparisons.right_bundle,
        tested.scope,
        tested.level,
        tested.draw,
        count(*) as items
    from comparisons
    inner join samples as tested on comparisons.right_bundle = tested.bundle
    inner join samples as trained
        on
            comparisons.left_bundle = trained.bundle
            and tested.item_key = trained.item_key
            and tested.scope = trained.scope
            and tested.level = trained.level
            and {{ left_draw }} = trained.draw
    group by comparisons.left_bundle, comparisons.right_bundle, tested.scope, tested.level, tested.draw

),

draws as (

    select
        comparisons.left_bundle,
        comparisons.right_bundle,
        tested.scope,
        tested.level,
        {{ ratio('coalesce(shared.items, 0)', 'trained.items + tested.items - coalesce(shared.items, 0)') }}
            as jaccard
    from comparisons
    inner join sizes as tested on comparisons.right_bundle = tested.bundle
    inner join sizes as trained
        on
            comparisons.left_bundle = trained.bundle
            and tested.scope = trained.scope
            and tested.level = trained.level
            and {{ left_draw }} = trained.draw
    left join shared
        on
            comparisons.left_bundle = shared.left_bundle
            and comparisons.right_bundle = shared.right_bundle
            and tested.scope = shared.scope
            and tested.level = shared.level
            and tested.draw = shared.draw

),

means as (

    select
        left_bundle,
        right_bundle,
        scope,
        level,
        count(*) as samples,
        -- Summed as decimals, because a sum of doubles depends on its order.
        cast(sum(cast(jaccard as decimal(18, 15))) as double) / count(*) as jaccard,
        min(jaccard) as jaccard_min,
        max(jaccard) as jaccard_max
    from draws
    group by left_bundle, right_bundle, scope, level

)

select
    overlap.left_bundle,
    overlap.right_bundle,
    overlap.scope,
    overlap.level,
    overlap.sample_size,
    coalesce(means.samples, 0) as samples,
    cast({{ sample_seed() }} as bigint) as seed,
    case when overlap.left_size is not null then coalesce(trained.occurrences, 0) end as left_occurrences,
    case when overlap.right_size is not null then coalesce(tested.occurrences, 0) end as right_occurrences,
    case
        when means.samples is not null then 'sampled'
        when overlap.shared is null then 'no_links'
        else 'too_small'
    end as status,
    means.jaccard,
    means.jaccard_min,
    means.jaccard_max,
    overlap.convention
from overlap
left join pools as trained
    on
        overlap.left_bundle = trained.bundle
        and overlap.item_scope = trained.scope
        and overlap.level = trained.level
left join pools as tested
    on
        overlap.right_bundle = tested.bundle
        and overlap.item_scope = tested.scope
        and overlap.level = tested.level
left join means
    on
        overlap.left_bundle = means.left_bundle
        and overlap.right_bundle = means.right_bundle
        and overlap.item_scope = means.scope
        and overlap.level = means.level
