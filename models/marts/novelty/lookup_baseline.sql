-- One row per pair of bundles and scope: how well a table of each string's commonest link does.
{{ config(meta={'local': true}) }}

with comparisons as (

    select * from {{ ref('comparisons') }}

),

mentions as (

    select * from {{ ref('int_tested_mentions') }}

),

sides as (

    select distinct bundle, scope, has_concepts from {{ ref('int_bundle_scopes') }}

),

counted as (

    select
        left_bundle,
        right_bundle,
        scope,
        {{ total('annotations') }} as annotations,
        {{ total('case when lookup_link is not null then annotations end') }} as answered,
        {{ total('case when lookup_link = concept_link then annotations end') }} as correct
    from mentions
    where concept_link is not null
    group by left_bundle, right_bundle, scope

),

cells as (

    select
        comparisons.left_bundle,
        comparisons.right_bundle,
        tested.scope,
        case when trained.has_concepts and tested.has_concepts then coalesce(counted.annotations, 0) end
            as annotations,
        case when trained.has_concepts and tested.has_concepts then coalesce(counted.answered, 0) end
            as answered,
        case when trained.has_concepts and tested.has_concepts then coalesce(counted.correct, 0) end
            as correct
    from comparisons
    inner join sides as trained on comparisons.left_bundle = trained.bundle
    inner join sides as tested on comparisons.right_bundle = tested.bundle and trained.scope = tested.scope
    left join counted
        on
            comparisons.left_bundle = counted.left_bundle
            and comparisons.right_bundle = counted.right_bundle
            and tested.scope = counted.scope

)

select
    left_bundle,
    right_bundle,
    scope,
    annotations,
    answered,
    correct,
    {{ ratio('correct', 'annotations') }} as accuracy,
    {{ convention() }} as convention
from cells
