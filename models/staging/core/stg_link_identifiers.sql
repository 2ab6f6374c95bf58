select * from {{ source('raw', 'link_identifiers') }}
