select value from {{ source('raw', 'sample_size') }}
where setting = 'sample_size'
