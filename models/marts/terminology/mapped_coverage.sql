-- One row per bundle, scope, terminology and branch: corpora of different vocabularies on one ontology.
{{ config(meta={'local': true}) }}

with cells as (

    select
        bundle,
        scope,
        terminology,
        release,
        cast(round(sum(uses * weight)) as bigint) as total_uses,
        round(sum(case when concept is not null then uses * weight end)) as mapped_uses
    from {{ ref('identifier_mappings') }}
    group by bundle, scope, terminology, release

),

branches as (

    select * from {{ ref('stg_branches') }}

),

used as (

    select
        bundle,
        scope,
        terminology,
        branch,
        sum(weight * all_uses) as uses,
        count(*) as concepts,
        sum(weight) as weight
    from {{ ref('int_branch_uses') }}
    group by bundle, scope, terminology, branch

)

select
    cells.bundle,
    cells.scope,
    cells.terminology,
    cells.release,
    branches.branch,
    branches.branch_name,
    {{ rounded('coalesce(used.uses, 0)', 6) }} as uses,
    cells.total_uses,
    coalesce(used.concepts, 0) as concepts,
    branches.concepts as terminology_concepts,
    round({{ ratio('coalesce(used.uses, 0)', 'cells.total_uses') }}, 12) as corpus_share,
    round({{ ratio('coalesce(used.weight, 0)', 'branches.weight') }}, 12) as terminology_share,
    {{ ratio('cells.mapped_uses', 'cells.total_uses') }} as mapped_share,
    {{ convention() }} as convention
from cells
inner join branches on cells.terminology = branches.terminology
left join used
    on
        cells.bundle = used.bundle
        and cells.scope = used.scope
        and cells.terminology = used.terminology
        and branches.branch = used.branch
