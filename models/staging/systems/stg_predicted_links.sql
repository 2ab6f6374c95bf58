select * from {{ source('raw_systems', 'predicted_links') }}
