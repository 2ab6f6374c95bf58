-- One row per compared bundle, scope, level, draw and distinct item that is drawn. Too small a bundle has
-- no rows.
-- A bundle's occurrences are numbered in the order of their items, and a draw takes numbers without
-- replacement. So a sample depends on the seed and on what the bundle holds, and not on names, paths or the
-- order of files.
{{ config(meta={'local': true}) }}
{% set rounds = range(1, 13) %}

with items as (

    select * from {{ ref('int_overlap_items') }}

),

pools as (

    select
        bundle,
        scope,
        level,
        row_number() over (order by bundle, scope, level) as pool,
        {{ total('occurrences') }} as pool_size,
        {{ level_sample_size('level') }} as size
    from items
    group by bundle, scope, level

),

plans as (

    select *, {{ quotient('pool_size', 'size') }} as stride
    from pools
    where pool_size >= size

),

draws as (

    select {{ each(whole_numbers(0, sample_count() ~ ' - 1')) }} as draw

),

random_keys as (

    select
        draw,
    {% for round in rounds %}
        {{ stable_hash("seed || ':' || cast(draw as string) || ':" ~ round ~ "'") }}
            as key_{{ round }}{{ ',' if not loop.last }}
    {% endfor %}
    from (select draw, {{ sample_seed() }} as seed from draws) as seeded

),

-- The first numbers of the pool go through a swap-or-not shuffle, which permutes a range of any size without
-- a sort. A round pairs the numbers off, and swaps a random half of the pairs.
round_0 as (

    select
        plans.pool,
        plans.pool_size,
        plans.stride,
        random_keys.*,
        {{ each(whole_numbers(0, 'plans.size - 1')) }} as position
    from plans
    cross join random_keys

),

{% for round in rounds %}
    round_{{ round }} as (

        select
            pool,
            pool_size,
            stride,
            draw,
            {% for later in rounds[round:] -%}
                key_{{ later }},
            {% endfor -%}
            {{ settled(
                'position + (partner - position) * ((greatest(position, partner) + 1) % 2147483647'
                ~ ' * (key_' ~ round ~ ' % 2147483647) % 2147483647 & 1)'
            ) }} as position
        from (
            select *, (key_{{ round }} - position) % pool_size as partner from round_{{ round - 1 }}
        ) as paired

    ),
{% endfor %}

positions as (

    select pool, draw, position, {{ quotient('position', 'stride') }} as bucket from round_{{ rounds[-1] }}

),

numbered as (

    select
        plans.pool,
        plans.stride,
        {{ join_key('items.item') }} as item_key,
        items.occurrences,
        -- Doubles add whole numbers exactly, and much faster in a window.
        cast(sum(cast(items.occurrences as double)) over (
            partition by plans.pool order by items.item rows between unbounded preceding and current row
        ) as bigint) as past_last
    from items
    inner join
        plans
        on items.bundle = plans.bundle and items.scope = plans.scope and items.level = plans.level

),

-- Buckets turn the search for a position's item into an equality join.
ranges as (

    select
        pool,
        item_key,
        past_last,
        past_last - occurrences as first_position,
        {{ each(whole_numbers(
            quotient('past_last - occurrences', 'stride'), quotient('past_last - 1', 'stride')
        )) }} as bucket
    from numbered

),

hits as (

    select distinct positions.pool, positions.draw, ranges.item_key
    from ranges
    inner join positions
        on
            ranges.pool = positions.pool
            and ranges.bucket = positions.bucket
            and ranges.first_position <= positions.position
            and ranges.past_last > positions.position

)

select plans.bundle, plans.scope, plans.level, hits.draw, hits.item_key
from hits
inner join plans on hits.pool = plans.pool
