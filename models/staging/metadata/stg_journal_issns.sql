select * from {{ source('raw_metadata', 'journal_issns') }}
