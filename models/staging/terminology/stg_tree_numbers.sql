select * from {{ source('raw_terminology', 'tree_numbers') }}
