-- One row per pair of bundles that is compared: each pair of a corpus's splits, and the declared pairs.
with bundles as (

    select * from {{ ref('int_bundles') }}

),

declared as (

    select * from {{ ref('stg_comparisons') }}

),

filled_splits as (

    select distinct corpus, split from {{ ref('int_documents') }}

),

splits as (

    select bundles.*, filled.split is null as is_empty
    from bundles
    left join filled_splits as filled on bundles.corpus = filled.corpus and bundles.split = filled.split
    where bundles.kind = 'split'

),

pairs as (

    select
        earlier.bundle as left_bundle,
        later.bundle as right_bundle,
        earlier.corpus,
        'splits' as suite,
        row_number() over (
            partition by earlier.corpus
            order by
                earlier.is_empty or later.is_empty,
                earlier.role <> 'train',
                later.role <> 'test',
                later.role = 'train',
                lower(earlier.split) <> earlier.role,
                later.role = 'test' and lower(later.split) <> later.role,
                earlier.split_order,
                later.split_order
        ) = 1 as is_headline
    from splits as earlier
    inner join splits as later on earlier.corpus = later.corpus and earlier.split_order < later.split_order

    union all

    select left_bundle, right_bundle, cast(null as string) as corpus, suite, false as is_headline
    from declared
    where
        left_bundle in (select bundles.bundle from bundles)
        and right_bundle in (select bundles.bundle from bundles)

)

select
    left_bundle,
    right_bundle,
    max(corpus) as corpus,
    {{ comma_list('suite') }} as suites,
    bool_or(is_headline) as is_headline
from pairs
group by left_bundle, right_bundle
