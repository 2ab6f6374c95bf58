-- One row per bundle and split in it.
with bundles as (

    select * from {{ ref('int_bundles') }}

),

headlines as (

    select * from {{ ref('int_comparisons') }}
    where is_headline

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
left join headlines on bundles.corpus || '/' || bundles.split = headlines.right_bundle
