select * from {{ source('raw_systems', 'system_runs') }}
