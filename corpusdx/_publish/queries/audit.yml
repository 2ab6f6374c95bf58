audit_summary:
  by: corpus
  order: kind_order
  sql: |
    select
        bundle as corpus, replace(kind, '_', ' ') as kind, description, candidates, documents,
        not_checked, per_1000_annotations, kind_order
    from audit_summary
    where bundle in (select corpus from corpora)

audit_candidates:
  by: corpus
  cap: 8
  per: kind
  order: rank
  sql: |
    select
        corpus, rank, replace(kind, '_', ' ') as kind, context, detail, split, document_id, file, line
    from audit_candidates
