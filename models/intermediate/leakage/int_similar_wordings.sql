-- One row per pair of near-duplicate wordings, in both orders. A view, because a crowd of n has n squared.
{{ config(materialized='view') }}

select left_wording, right_wording, similarity from {{ ref('int_paired_wordings') }}

union all

select left_wording, right_wording, similarity
from ({{ crowd_pairs(ref('int_crowd_members'), ref('int_crowd_members')) }}) as pairs
