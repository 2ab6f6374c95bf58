-- One row per file that was read.
{{ config(materialized='view') }}

with files as (

    select * from {{ ref('stg_input_files') }}

)

select input_kind, input_name, split, file, format, bytes, sha256
from files
