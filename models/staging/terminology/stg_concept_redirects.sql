select * from {{ source('raw_terminology', 'concept_redirects') }}
