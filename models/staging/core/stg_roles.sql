select * from {{ source('raw', 'roles') }}
