-- One row per bundle, scope, terminology, branch and concept used, the commonest first.
{{ config(meta={'local': true}) }}

with used as (

    select bundle, scope, terminology, branch, concept, weight, {{ rounded('weight * own_uses', 6) }} as uses
    from {{ ref('int_branch_uses') }}
    where own_uses is not null

),

concepts as (

    select * from {{ ref('stg_concepts') }}

),

terminologies as (

    select * from {{ ref('stg_terminologies') }}

)

select
    used.bundle,
    used.scope,
    used.terminology,
    terminologies.release,
    used.branch,
    used.concept,
    concepts.name,
    round(used.weight, 12) as weight,
    used.uses,
    cast(row_number() over (
        partition by used.bundle, used.scope, used.terminology, used.branch
        order by used.uses desc, used.concept asc
    ) as int) as rank,
    {{ convention() }} as convention
from used
inner join terminologies on used.terminology = terminologies.terminology
inner join concepts on used.terminology = concepts.terminology and used.concept = concepts.identifier
