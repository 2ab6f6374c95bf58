select * from {{ source('raw', 'inputs') }}
