-- One row per sought name that has a place: how readily the corpus annotates concepts like it.
{{ config(meta={'local': true}) }}

with names as (

    select * from {{ ref('int_sought_names') }}

),

places as (

    select * from {{ ref('int_phrase_places') }}

),

branches as (

    select terminology, identifier, branch from {{ ref('stg_concept_branches') }}

),

found_names as (

    select * from names
    where phrase_key in (select places.phrase_key from places)

),

used_concepts as (

    select distinct corpus, concepts as identifier from {{ ref('int_audit_senses') }}

),

met_concepts as (

    select corpus, identifier, true as is_used from used_concepts
    union all
    select corpus, identifier, false as is_used from found_names

),

-- Of the concepts of a branch that stand in the corpus, the share that it annotates somewhere.
habits as (

    select
        met_concepts.corpus,
        branches.terminology,
        branches.branch,
        {{ ratio(
            'count(distinct case when met_concepts.is_used then met_concepts.identifier end)',
            'count(distinct met_concepts.identifier)'
        ) }} as annotated_share
    from branches
    inner join met_concepts on branches.identifier = met_concepts.identifier
    group by met_concepts.corpus, branches.terminology, branches.branch

)

select
    found_names.corpus,
    found_names.phrase_key,
    found_names.form,
    found_names.label,
    found_names.identifier,
    coalesce(min(habits.annotated_share), 0) as annotated_share,
    coalesce(3 * min(habits.annotated_share) >= 2, false) as is_expected
from found_names
left join branches
    on found_names.terminology = branches.terminology and found_names.identifier = branches.identifier
left join habits
    on
        found_names.corpus = habits.corpus
        and branches.terminology = habits.terminology
        and branches.branch = habits.branch
group by
    found_names.corpus, found_names.phrase_key, found_names.form, found_names.label, found_names.identifier
