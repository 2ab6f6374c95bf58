-- One row per suspect that the search for phrases in all texts gives.
{{ config(meta={'local': true}) }}

{{ suspects([ref('int_audit_omissions'), ref('int_audit_nested')]) }}
