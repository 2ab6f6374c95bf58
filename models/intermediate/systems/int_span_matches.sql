-- One row per run, scope, scheme, and gold and predicted span that the scheme pairs.
{{ config(materialized='view', meta={'local': true}) }}

with pairs as (

    select * from {{ ref('int_span_overlaps') }}

),

picks as (

    select * from {{ ref('int_contested_picks') }}

)

select
    run_key, scope, gold_number, predicted_number, is_same_span, is_same_label,
    {{ each_scheme() }} as scheme
from pairs
where not is_contested

union all

select
    pairs.run_key,
    pairs.scope,
    pairs.gold_number,
    pairs.predicted_number,
    pairs.is_same_span,
    pairs.is_same_label,
    picks.scheme
from picks
inner join pairs
    on
        picks.run_key = pairs.run_key
        and picks.scope = pairs.scope
        and picks.gold_number = pairs.gold_number
        and picks.predicted_number = pairs.predicted_number
