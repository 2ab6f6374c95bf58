-- One row per suspect that stored systems give.
{{ suspects([ref('int_audit_objections')]) }}
