-- One row per suspect that a corpus's own texts and annotations give.
{{ config(meta={'local': true}) }}

{{ suspects([
    ref('int_audit_conflicts'), ref('int_audit_definitions'), ref('int_audit_repeats'),
    ref('int_audit_spans'), ref('int_audit_duplicates'), ref('int_audit_gaps'),
    ref('int_audit_label_spellings')
]) }}
