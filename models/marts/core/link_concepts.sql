-- One row per use of a concept by a link.
{{ config(materialized='view', meta={'local': true}) }}

select link, identifier
from {{ ref('int_link_identifiers') }}
where {{ is_concept() }}
