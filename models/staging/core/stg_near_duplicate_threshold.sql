select value from {{ source('raw', 'near_duplicate_threshold') }}
where setting = 'near_duplicate_threshold'
