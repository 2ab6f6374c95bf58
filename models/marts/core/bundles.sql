-- One row per bundle and split in it.
with bundles as (

    select * from {{ ref('int_bundles') }}

),

headlines as (

    select distinct tested.corpus, tested.split, tested.is_fold
    from {{ ref('int_comparisons') }} as comparisons
    inner join bundles as tested on comparisons.right_bundle = tested.bundle
    where comparisons.is_headline

)

select
    bundles.bundle,
    bundles.kind,
    bundles.corpus,
    bundles.split,
    bundles.split_order,
    bundles.role,
    bundles.role = 'test' or (bundles.role <> 'train' and headlines.corpus is not null) as is_held_out
from bundles
left join headlines
    on
        bundles.corpus = headlines.corpus
        and (bundles.split = headlines.split or (bundles.is_fold and headlines.is_fold))
