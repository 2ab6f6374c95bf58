-- One row per bundle, scope, measure and value: how many units have that value.
{{ config(meta={'local': true}) }}

with document_measures as (

    select * from {{ ref('int_document_measures') }}

),

mentions as (

    select * from {{ ref('int_mention_counts') }}

),

identifiers as (

    select * from {{ ref('int_identifier_counts') }}

),

ambiguity as (

    select * from {{ ref('mention_ambiguity') }}

),

variation as (

    select * from {{ ref('link_variation') }}

),

measured as (

    select bundle, scope, measure, value, n from document_measures
    union all
    select bundle, scope, 'mention_length' as measure, length(mention) as value, annotations as n
    from mentions
    union all
    select bundle, scope, 'identifier_redundancy' as measure, uses as value, 1 as n from identifiers
    union all
    select bundle, scope, 'ambiguity' as measure, senses as value, 1 as n from ambiguity
    union all
    select bundle, scope, 'variation' as measure, mentions as value, 1 as n from variation

)

select bundle, scope, measure, value, {{ total('n') }} as n, {{ convention() }} as convention
from measured
group by bundle, scope, measure, value
