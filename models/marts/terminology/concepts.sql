-- One row per terminology and concept. A view, so that a build does not copy whole terminologies.
{{ config(materialized='view') }}

select
    terminology,
    identifier,
    name,
    concept_type,
    depth,
    is_obsolete,
    placement,
    categories as mesh_categories
from {{ ref('stg_concepts') }}
