select value from {{ source('raw', 'sample_seed') }}
where setting = 'sample_seed'
