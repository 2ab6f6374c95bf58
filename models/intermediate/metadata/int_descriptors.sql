-- One row per descriptor of the newest MeSH.
{{ config(materialized='ephemeral') }}

select identifier as descriptor, name
from {{ ref('stg_concepts') }}
where terminology = {{ newest_mesh() }} and concept_type = 'descriptor'
