select * from {{ source('raw', 'label_rules') }}
