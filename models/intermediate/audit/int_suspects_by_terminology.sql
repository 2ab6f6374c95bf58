-- One row per suspect that a terminology gives.
{{ config(meta={'local': true}) }}

{{ suspects([ref('int_audit_concepts')]) }}
