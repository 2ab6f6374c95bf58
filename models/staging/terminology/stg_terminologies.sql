-- One row per terminology, with whether it is the newest release of its prefix.
select
    *,
    row_number() over (partition by prefix order by released desc nulls last, terminology desc) = 1
        as is_latest
from {{ source('raw_terminology', 'terminologies') }}
