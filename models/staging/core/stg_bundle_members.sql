select * from {{ source('raw', 'bundle_members') }}
