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

-- The right side takes another draw, so that the two samples share no random numbers.
sides as (

    select left_bundle, right_bundle, left_bundle as bundle, 0 as side from comparisons
    union all
    select left_bundle, right_bundle, right_bundle as bundle, 1 as side from comparisons

),

items as (

    select
        sides.left_bundle,
        sides.right_bundle,
        samples.scope,
        samples.level,
        (samples.draw + sides.side) % {{ sample_count() }} as draw,
        min(sides.side) as first_side,
        max(sides.side) as last_side
    from samples
    inner join sides on samples.bundle = sides.bundle
    group by
        sides.left_bundle, sides.right_bundle, samples.scope, samples.level,
        (samples.draw + sides.side) % {{ sample_count() }}, samples.item

),

draws as (

    select
        left_bundle,
        right_bundle,
        scope,
        level,
        {{ ratio('sum(last_side - first_side)', 'count(*)') }} as jaccard
    from items
    group by left_bundle, right_bundle, scope, level, draw
    having min(first_side) < max(last_side)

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
