-- One row per bundle and split in it, with the split's role: the project file's, else what its name says.
{% set dev_name = '(dev(el(op(ment)?)?)?|(^|[^a-z])val|valid(ation)?|tun(e|ing))(set)?([^a-z]|$)' %}

with roles as (

    select * from {{ ref('stg_roles') }}

),

-- The word `latest` holds `test` by chance.
named as (

    select *, replace({{ fold_case('split') }}, 'latest', '') as name from {{ ref('stg_splits') }}

),

judged as (

    select
        named.corpus,
        named.split,
        named.split_order,
        case
            when roles.role is not null then roles.role
            when {{ has_match('name', '^train') }} then 'train'
            when {{ has_match('name', 'test|hold.?out|held.?out') }} then 'test'
            when {{ has_match('name', 'train') }} then 'train'
            when {{ has_match('name', dev_name) }} then 'dev'
            when {{ has_match('name', 'eval') }} then 'test'
            else 'other'
        end as role,
        roles.role is null and {{ has_match('name', '^(fold|cv)[-_ .]?[0-9]+$') }} as is_named_as_fold
    from named
    left join roles on named.corpus = roles.corpus and named.split = roles.split

),

splits as (

    select
        corpus,
        split,
        role,
        is_named_as_fold and count_if(is_named_as_fold) over (partition by corpus) > 1 as is_fold,
        cast(row_number() over (
            partition by corpus
            order by role <> 'train', role <> 'dev', role <> 'other', split_order, split
        ) - 1 as int) as split_order
    from judged

),

-- In a corpus of folds, a fold, dev or test split is compared with the other folds and the train splits.
rests as (

    select
        tested.corpus || '/rest-of-' || tested.split as bundle,
        tested.corpus || '/' || tested.split as rest_of,
        trained.*
    from splits as tested
    inner join splits as trained on tested.corpus = trained.corpus and tested.split <> trained.split
    where
        (tested.is_fold or tested.role in ('dev', 'test'))
        and (trained.is_fold or trained.role = 'train')
        and tested.corpus in (
            select folds.corpus from splits as folds
            where folds.is_fold
        )

),

members as (

    select * from {{ ref('stg_bundle_members') }}

),

declared as (

    select members.bundle, splits.corpus, splits.split, splits.split_order, splits.role, splits.is_fold
    from members
    left join splits
        on members.corpus = splits.corpus and coalesce(members.split, splits.split) = splits.split

)

select
    corpus as bundle,
    'corpus' as kind,
    corpus,
    split,
    split_order,
    role,
    is_fold,
    cast(null as string) as rest_of
from splits

union all

select
    corpus || '/' || split as bundle,
    'split' as kind,
    corpus,
    split,
    split_order,
    role,
    is_fold,
    null as rest_of
from splits

union all

select bundle, 'rest' as kind, corpus, split, split_order, role, is_fold, rest_of
from rests
where bundle not in (select splits.corpus || '/' || splits.split from splits)

union all

-- A bundle that has lost a member would give other figures under the same name, so it is left out whole.
-- So is one whose name a corpus or split has taken since.
select distinct bundle, 'declared' as kind, corpus, split, split_order, role, is_fold, null as rest_of
from declared
where
    bundle not in (
        select incomplete.bundle from declared as incomplete
        where incomplete.corpus is null
    )
    and bundle not in (select splits.corpus from splits)
    and bundle not in (select splits.corpus || '/' || splits.split from splits)
    and bundle not in (select rests.bundle from rests)
