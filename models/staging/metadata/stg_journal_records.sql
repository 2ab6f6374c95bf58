select * from {{ source('raw_metadata', 'journal_records') }}
