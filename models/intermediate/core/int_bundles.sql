-- One row per bundle and split in it.
with splits as (

    select * from {{ ref('stg_splits') }}

),

members as (

    select * from {{ ref('stg_bundle_members') }}

),

declared as (

    select members.bundle, splits.corpus, splits.split, splits.split_order
    from members
    left join splits
        on members.corpus = splits.corpus and coalesce(members.split, splits.split) = splits.split

)

select corpus as bundle, 'corpus' as kind, corpus, split, split_order
from splits

union all

select corpus || '/' || split as bundle, 'split' as kind, corpus, split, split_order
from splits

union all

-- A bundle that has lost a member would give other figures under the same name, so it is left out whole.
-- So is one whose name a corpus or split has taken since.
select distinct bundle, 'declared' as kind, corpus, split, split_order
from declared
where
    bundle not in (
        select incomplete.bundle from declared as incomplete
        where incomplete.corpus is null
    )
    and bundle not in (select splits.corpus from splits)
    and bundle not in (select splits.corpus || '/' || splits.split from splits)
