select * from {{ source('raw_terminology', 'concepts') }}
