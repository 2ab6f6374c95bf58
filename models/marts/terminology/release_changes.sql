-- One row per bundle, scope, pair of releases and identifier that differs between them.
{{ config(meta={'local': true}) }}

with releases as (

    select
        terminology,
        prefix,
        row_number() over (partition by prefix order by released asc nulls first, terminology asc)
            as age_order
    from {{ ref('stg_terminologies') }}

),

resolution as (

    select * from {{ ref('identifier_resolution') }}

),

concepts as (

    select * from {{ ref('stg_concepts') }}

),

-- The resolution names only the first of several successors.
targets as (

    select terminology, identifier, {{ comma_list('concept') }} as all_concepts
    from {{ ref('int_identifier_concepts') }}
    where status in ('alternative', 'replaced')
    group by terminology, identifier

),

described as (

    select resolution.*, releases.age_order, concepts.placement, targets.all_concepts
    from resolution
    inner join releases on resolution.terminology = releases.terminology
    left join targets
        on resolution.terminology = targets.terminology and resolution.identifier = targets.identifier
    left join concepts
        on resolution.terminology = concepts.terminology and resolution.concept = concepts.identifier

),

compared as (

    select
        earlier.bundle,
        earlier.scope,
        earlier.terminology as old_terminology,
        later.terminology as new_terminology,
        earlier.release as old_release,
        later.release as new_release,
        earlier.identifier,
        case
            when earlier.status <> later.status
                then case
                    when earlier.status = 'unknown' then 'added'
                    when later.status = 'unknown' then 'removed'
                    when later.status = 'current' then 'restored'
                    when later.status = 'alternative' then 'merged'
                    when later.status = 'replaced' then 'replaced'
                    else 'obsoleted'
                end
            when earlier.all_concepts <> later.all_concepts then 'redirected'
            when coalesce(earlier.placement, '') <> coalesce(later.placement, '') then 'moved'
            when coalesce(earlier.name, '') <> coalesce(later.name, '') then 'renamed'
        end as change,
        earlier.status as old_status,
        later.status as new_status,
        earlier.concept as old_concept,
        later.concept as new_concept,
        earlier.name as old_name,
        later.name as new_name,
        earlier.placement as old_placement,
        later.placement as new_placement,
        earlier.uses
    from described as earlier
    inner join described as later
        on
            earlier.bundle = later.bundle
            and earlier.scope = later.scope
            and earlier.identifier = later.identifier
            and earlier.age_order < later.age_order

)

select
    bundle,
    scope,
    old_terminology,
    new_terminology,
    old_release,
    new_release,
    identifier,
    change,
    old_status,
    new_status,
    old_concept,
    new_concept,
    old_name,
    new_name,
    old_placement,
    new_placement,
    uses,
    {{ convention() }} as convention
from compared
where change is not null
