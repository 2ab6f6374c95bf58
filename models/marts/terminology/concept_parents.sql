-- One row per terminology, live concept and live parent.
{{ config(materialized='view') }}

with edges as (

    select * from {{ ref('stg_concept_parents') }}

),

tree_numbers as (

    select * from {{ ref('stg_tree_numbers') }}

),

-- A tree number without its last part.
above as (

    select
        terminology,
        identifier,
        substr(tree_number, 1, length(tree_number) - instr(reverse(tree_number), '.')) as tree_number
    from tree_numbers
    where instr(tree_number, '.') > 0

)

select terminology, identifier, parent
from edges
where parent is not null

union distinct

select above.terminology, above.identifier, tree_numbers.identifier as parent
from above
inner join tree_numbers
    on above.terminology = tree_numbers.terminology and above.tree_number = tree_numbers.tree_number
