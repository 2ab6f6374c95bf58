-- One row per bundle that is a side of a comparison.
with comparisons as (

    select * from {{ ref('int_comparisons') }}

)

select left_bundle as bundle from comparisons
union distinct
select right_bundle as bundle from comparisons
