select * from {{ source('raw', 'passages') }}
