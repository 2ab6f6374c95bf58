-- One row per window of any document. A short document is its own window.
{{ config(materialized='ephemeral') }}

with long_windows as (

    select * from {{ ref('int_long_windows') }}

)

select document_key, 0 as window_index, 0 as window_start, text
from {{ ref('stg_document_texts') }}
where document_key not in (select long_windows.document_key from long_windows)

union all

select document_key, window_index, window_start, text from long_windows
