-- One row per scope and split.
{{ config(materialized='view', meta={'local': true}) }}

select distinct scope, corpus, split, split_has_concepts as has_concepts
from {{ ref('int_bundle_scopes') }}
