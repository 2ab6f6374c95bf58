-- One row per ordered pair of wordings of a crowd that share shingles outside the masks: how many.
{{ config(materialized='view') }}

with uses as (

    select crowd, wording, {{ each('listed_runs') }} as listed from {{ ref('int_crowd_members') }}

)

select
    one.wording as left_wording,
    other.wording as right_wording,
    {{ total('one.listed.shingles') }} as shingles
from uses as one
inner join uses as other on one.crowd = other.crowd and one.listed.run = other.listed.run
where one.wording <> other.wording
group by one.wording, other.wording
