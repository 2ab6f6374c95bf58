select * from {{ source('raw', 'fragments') }}
