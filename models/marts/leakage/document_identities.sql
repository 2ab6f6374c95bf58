-- One row per document: what its ids prove.
{{ config(materialized='view') }}

select document_key, pmid, doubtful_pmid, is_restart
from {{ ref('int_document_identities') }}
