-- One row per rule of a topic, with the descriptor that it names, if the newest MeSH has it.
{{ config(materialized='ephemeral') }}

with rules as (

    select * from {{ ref('stg_topic_rules') }}

),

descriptors as (

    select * from {{ ref('int_descriptors') }}

),

spellings as (

    select descriptor, name, {{ fold_case('descriptor') }} as spelling from descriptors
    union all
    select descriptor, name, {{ fold_case('name') }} as spelling from descriptors

)

select rules.topic, rules.rule_kind, rules.value, spellings.descriptor, spellings.name
from rules
left join spellings
    on case when rules.rule_kind <> 'journal' then {{ fold_case('rules.value') }} end = spellings.spelling
