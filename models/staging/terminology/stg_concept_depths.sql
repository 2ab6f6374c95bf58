select * from {{ source('raw_terminology', 'concept_depths') }}
