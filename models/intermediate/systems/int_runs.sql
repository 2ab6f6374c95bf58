-- One row per run. A run with a problem no longer fits the warehouse, and is not scored.
{{ config(meta={'local': true}) }}

with runs as (

    select * from {{ ref('stg_system_runs') }}

),

stored as (

    select * from {{ ref('stg_system_documents') }}

),

documents as (

    select * from {{ ref('stg_documents') }}

),

bundles as (

    select * from {{ ref('int_bundles') }}

),

training as (

    select * from {{ ref('int_run_training') }}

),

terminologies as (

    select * from {{ ref('stg_terminologies') }}

),

present as (

    select runs.run_key, documents.document_key, documents.text_hash, documents.is_repeat
    from runs
    inner join bundles on runs.bundle = bundles.bundle
    inner join documents on bundles.corpus = documents.corpus and bundles.split = documents.split

),

compared as (

    select
        coalesce(stored.run_key, present.run_key) as run_key,
        count(*) filter (where present.run_key is null) as lost,
        count(*) filter (
            where stored.run_key is null and (not present.is_repeat or {{ convention() }} = 'paper')
        ) as added,
        md5(cast(sum(cast(stored.document_key as decimal(38, 0))) as string)) as document_set
    from stored
    full outer join present
        on
            stored.run_key = present.run_key
            and stored.document_key = present.document_key
            and stored.text_hash = present.text_hash
    group by coalesce(stored.run_key, present.run_key)

),

trained as (

    select
        run_key,
        {{ sorted_set('trained_on') }} as trained_on,
        min(trained_on) filter (where corpus is null) as lost_bundle
    from training
    group by run_key

)

select
    runs.run_key,
    runs.system,
    runs.run,
    runs.bundle,
    coalesce(trained.trained_on, runs.trained_on) as trained_on,
    runs.is_subset,
    compared.document_set,
    runs.compares_labels,
    runs.read_as,
    runs.grounding,
    runs.terminology,
    runs.cutoffs,
    case
        when runs.bundle not in (select bundles.bundle from bundles) then 'its bundle is gone'
        when compared.lost > 0 or (compared.added > 0 and not runs.is_subset)
            then 'the documents of its bundle have changed'
        when trained.lost_bundle is not null then 'its training data, ' || trained.lost_bundle || ', is gone'
        when runs.terminology is not null and terminologies.terminology is null
            then 'its terminology, ' || runs.terminology || ', is gone'
    end as problem
from runs
inner join compared on runs.run_key = compared.run_key
left join trained on runs.run_key = trained.run_key
left join terminologies on runs.terminology = terminologies.terminology
