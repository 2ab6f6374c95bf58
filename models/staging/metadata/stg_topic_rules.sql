select * from {{ source('raw_metadata', 'topic_rules') }}
