-- One row per terminology, concept and other name of it.
{{ config(materialized='view') }}

select distinct terminology, identifier, synonym
from {{ ref('stg_concept_synonyms') }}
