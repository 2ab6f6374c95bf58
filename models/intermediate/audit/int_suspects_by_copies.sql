-- One row per suspect that another copy of its document gives, which may be in another corpus.
{{ suspects([ref('int_audit_copies'), ref('int_audit_articles')]) }}
