-- One row per bundle, scope, terminology and identifier with its prefix: what the identifier stands for.
{{ config(materialized='view', meta={'local': true}) }}

select
    bundle, scope, terminology, release, identifier, status, concept, concepts, name, depth,
    mesh_categories, is_in_category, uses, convention
from {{ ref('int_identifier_resolution') }}
