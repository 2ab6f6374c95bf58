select * from {{ source('raw', 'corpora') }}
