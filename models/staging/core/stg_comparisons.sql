select * from {{ source('raw', 'comparisons') }}
