select * from {{ source('raw', 'pile_matches') }}
