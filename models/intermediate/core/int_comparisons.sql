-- One row per pair of bundles that is compared: each pair of a corpus's splits, and the declared pairs.
-- Cross-validation folds are each compared with their rest instead.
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

rests as (

    select distinct bundle, corpus, rest_of from bundles
    where kind = 'rest'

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
        ) = 1 and earlier.corpus not in (select rests.corpus from rests) as is_headline
    from splits as earlier
    inner join splits as later on earlier.corpus = later.corpus and earlier.split_order < later.split_order
    where not (earlier.is_fold or later.is_fold)

    union all

    select
        rests.bundle as left_bundle,
        tested.bundle as right_bundle,
        tested.corpus,
        'folds' as suite,
        row_number() over (
            partition by tested.corpus
            order by tested.is_empty, tested.role <> 'test', not tested.is_fold, tested.split_order
        ) = 1 as is_headline
    from rests
    inner join splits as tested on rests.rest_of = tested.bundle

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
