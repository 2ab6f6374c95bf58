select * from {{ source('raw', 'input_files') }}
