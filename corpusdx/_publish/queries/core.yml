corpora:
  by: corpus
  order: corpus
  sql: |
    select corpus, title, format, document_type, splits, licence, citation, caveat
    from corpora

declared_bundles:
  order: bundle
  sql: |
    select bundle, string_agg(corpus || '/' || split, ', ' order by corpus, split_order, split) as members
    from bundles
    where kind = 'declared'
    group by bundle

scopes:
  order: scope_order
  sql: |
    select scope as name, labels, join_kinds, match_types, scope_order
    from scopes

inputs:
  order: input_kind, input_name
  sql: |
    select
        input_kind, input_name, count(*) as files, cast(sum(bytes) as bigint) as bytes,
        case
            when count(*) = 1 then min(sha256)
            else sha256(string_agg(sha256 || chr(10), '' order by sha256))
        end as sha256
    from input_files
    group by input_kind, input_name

corpus_inputs:
  by: corpus
  order: corpus
  sql: |
    select
        input_name as corpus, count(*) as files, cast(sum(bytes) as bigint) as bytes,
        case
            when count(*) = 1 then min(sha256)
            else sha256(string_agg(sha256 || chr(10), '' order by sha256))
        end as sha256
    from input_files
    where input_kind = 'corpus'
    group by input_name

input_files:
  cap: 200
  per: input_name, input_kind
  order: input_kind, input_name, file, split, sha256
  sql: |
    select input_kind, input_name, file, split, format, bytes, sha256
    from input_files

finding_counts:
  order: severity <> 'error', severity <> 'warning', input_name, problem
  sql: |
    select input_name, severity, replace(kind, '_', ' ') as problem, count(*) as findings
    from findings
    group by all

corpus_finding_counts:
  by: corpus
  order: severity <> 'error', severity <> 'warning', problem
  sql: |
    select corpus, corpus as input_name, severity, replace(kind, '_', ' ') as problem, count(*) as findings
    from findings
    where corpus is not null
    group by all

findings:
  cap: 200
  per: input_name, input_kind, severity, problem
  order: >-
    input_name, input_kind, severity <> 'error', severity <> 'warning', problem, file, line, document_id, message
  sql: |
    select input_name, input_kind, replace(kind, '_', ' ') as problem, severity, document_id, file, line, message
    from findings

finding_totals:
  by: corpus
  order: severity
  sql: |
    select corpus, corpus as input_name, input_kind, severity, count(*) as findings
    from findings
    where corpus is not null
    group by all
