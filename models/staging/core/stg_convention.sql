select value from {{ source('raw', 'convention') }}
where setting = 'convention'
