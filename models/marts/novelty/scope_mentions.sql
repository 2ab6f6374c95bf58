-- One row per scope, split, label, mention, link and is_part.
{{ config(materialized='view', meta={'local': true}) }}

select scope, corpus, split, label, mention, counted_mention, mention_string, link, is_part, annotations
from {{ ref('int_scope_mentions') }}
