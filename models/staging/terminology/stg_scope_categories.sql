select * from {{ source('raw_terminology', 'scope_categories') }}
