select * from {{ source('raw', 'scopes') }}
