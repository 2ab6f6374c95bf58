-- One row per run, bundle that it learnt from, and split in that. A bundle that is gone has no split.
-- By default that is the rest of a fold, else the train splits of the tested corpora, unless one is tested.
{{ config(meta={'local': true}) }}

with runs as (

    select * from {{ ref('stg_system_runs') }}

),

bundles as (

    select * from {{ ref('int_bundles') }}

),

rests as (

    select distinct runs.run_key, bundles.bundle as trained_on
    from runs
    inner join bundles on runs.bundle = bundles.rest_of
    where {{ list_size('runs.trained_on') }} = 0

),

tested as (

    select
        runs.run_key,
        bundles.corpus,
        bool_or(bundles.role = 'train') over (partition by runs.run_key) as holds_train
    from runs
    inner join bundles on runs.bundle = bundles.bundle
    where {{ list_size('runs.trained_on') }} = 0 and runs.run_key not in (select rests.run_key from rests)

),

chosen as (

    select run_key, {{ each('trained_on') }} as trained_on from runs
    union distinct
    select run_key, trained_on from rests
    union distinct
    select tested.run_key, bundles.bundle as trained_on
    from tested
    inner join bundles on tested.corpus = bundles.corpus
    where bundles.kind = 'split' and bundles.role = 'train' and not tested.holds_train

)

select chosen.run_key, chosen.trained_on, bundles.corpus, bundles.split
from chosen
left join bundles on chosen.trained_on = bundles.bundle
