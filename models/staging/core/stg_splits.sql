select * from {{ source('raw', 'splits') }}
