select * from {{ source('raw_terminology', 'branches') }}
