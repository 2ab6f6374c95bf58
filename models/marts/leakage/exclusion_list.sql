-- One row per split that can be tested on, and document of another split to leave out of training for it.
{{ config(materialized='view') }}

with leaks as (

    select * from {{ ref('leaked_documents') }}

),

testable as (

    select bundle from {{ ref('bundles') }}
    where kind = 'split' and role <> 'train'

)

select
    left_bundle as test_bundle,
    right_bundle as bundle,
    corpus,
    split,
    document_key,
    document_id,
    pmid,
    reason,
    similarity,
    left_document_id as test_document_id,
    convention
from leaks
where left_bundle <> right_bundle and left_bundle in (select testable.bundle from testable)
