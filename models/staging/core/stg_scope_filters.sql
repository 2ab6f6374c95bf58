select * from {{ source('raw', 'scope_filters') }}
