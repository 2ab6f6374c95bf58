select * from {{ source('raw_terminology', 'terminology_depths') }}
