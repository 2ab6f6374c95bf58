-- One row per bundle, scope, terminology and status, with zeros: how the identifiers resolve.
{{ config(meta={'local': true}) }}

with counts as (

    select bundle, scope, terminology, release, status, count(*) as identifiers, sum(uses) as uses
    from {{ ref('identifier_resolution') }}
    group by bundle, scope, terminology, release, status

),

statuses (status) as (

    values ('current'), ('alternative'), ('replaced'), ('obsolete'), ('unknown')

),

totals as (

    select bundle, scope, terminology, release, sum(uses) as uses
    from counts
    group by bundle, scope, terminology, release

)

select
    totals.bundle,
    totals.scope,
    totals.terminology,
    totals.release,
    statuses.status,
    coalesce(counts.identifiers, 0) as identifiers,
    cast(coalesce(counts.uses, 0) as bigint) as uses,
    {{ ratio('coalesce(counts.uses, 0)', 'totals.uses') }} as share,
    {{ convention() }} as convention
from totals
cross join statuses
left join counts
    on
        totals.bundle = counts.bundle
        and totals.scope = counts.scope
        and totals.terminology = counts.terminology
        and statuses.status = counts.status
