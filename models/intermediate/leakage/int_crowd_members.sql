-- One row per wording of a crowd, with the shingles that it shares in a form that is quick to compare:
-- the crowd's common ones as bits of a few masks, and the others in a list.
with crowded as (

    select distinct wording as document_key, crowd
    from {{ ref('int_buckets') }}
    where crowd is not null

),

sets as (

    select crowd, document_key as wording, shingles
    from ({{ with_shingles('crowded') }}) as shingled

),

uses as (

    select crowd, wording, {{ each('shingles') }} as shingle from sets

),

-- Shingles that stand in the same wordings are counted together, as one run.
runs as (

    select crowd, holders, min(shingle) as run, count(*) as shingles
    from (
        select crowd, shingle, count(*) as holders, bit_xor(wording) as members
        from uses
        group by crowd, shingle
        having count(*) > 1
    ) as described
    group by crowd, holders, members

),

-- All bits of a mask stand for equally many shingles, so a run is cut into pieces of 25, 5 and 1.
pieces as (

    select
        runs.crowd,
        runs.run,
        runs.holders,
        sizes.weight,
        {{ each(whole_numbers(1, quotient('runs.shingles % sizes.below', 'sizes.weight'))) }} as piece
    from runs
    inner join (values (25, 2147483647), (5, 25), (1, 5)) as sizes (weight, below)
        on runs.shingles % sizes.below >= sizes.weight
    where runs.holders > {{ crowd_size() }}

),

numbered as (

    select
        *,
        row_number() over (partition by crowd, weight order by holders desc, run asc, piece asc) - 1 as place
    from pieces

),

weighed as (

    select
        *,
        {{ quotient('place', mask_bits()) }} as block,
        sum(holders * holders) over (partition by crowd, weight, {{ quotient('place', mask_bits()) }})
            as pairs
    from numbered

),

-- The masks go to the pieces that most pairs share.
placed as (

    select *, dense_rank() over (partition by crowd order by pairs desc, weight asc, block asc) as mask
    from weighed

),

coded_runs as (

    select
        crowd,
        run,
        max(holders) * sum(weight) as popularity,
        {% for mask in masks() -%}
            bit_or(case when mask = {{ mask }} then {{ bit_at('place % ' ~ mask_bits()) }} end)
                as mask_{{ mask }},
            max(case when mask = {{ mask }} then weight end) as weight_{{ mask }},
        {% endfor -%}
        {{ total('case when mask > ' ~ masks()[-1] ~ ' then weight end') }} as listed
    from placed
    group by crowd, run

),

coded as (

    select
        uses.wording,
        sum(coded_runs.popularity) as popularity,
        {% for mask in masks() -%}
            bit_or(coded_runs.mask_{{ mask }}) as mask_{{ mask }},
            max(coded_runs.weight_{{ mask }}) as weight_{{ mask }},
        {% endfor -%}
        {{ list_of(
            ['runs.run', 'coalesce(coded_runs.listed, runs.shingles)'], ['run', 'shingles'],
            'coded_runs.run is null or coded_runs.listed > 0'
        ) }} as listed_runs
    from uses
    inner join runs on uses.crowd = runs.crowd and uses.shingle = runs.run
    left join coded_runs on runs.crowd = coded_runs.crowd and runs.run = coded_runs.run
    group by uses.wording

)

select
    sets.crowd,
    sets.wording,
    {{ list_size('sets.shingles') }} as shingles,
    {{ ratio('coalesce(coded.popularity, 0)', list_size('sets.shingles')) }} as typicality,
    {% for mask in masks() -%}
        coalesce(coded.mask_{{ mask }}, 0) as mask_{{ mask }},
        cast(coalesce(coded.weight_{{ mask }}, 0) as double) as weight_{{ mask }},
    {% endfor -%}
    coded.listed_runs
from sets
left join coded on sets.wording = coded.wording
