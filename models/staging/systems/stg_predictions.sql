select * from {{ source('raw_systems', 'predictions') }}
