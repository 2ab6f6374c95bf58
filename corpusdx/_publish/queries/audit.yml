audit_summary:
  by: corpus
  order: kind_order
  sql: |
    select
        bundle as corpus, replace(kind, '_', ' ') as kind, description, candidates, documents,
        not_checked, per_1000_annotations, kind_order
    from audit_summary
    where bundle in (select corpus from corpora)

audit_totals:
  by: corpus
  order: corpus
  sql: |
    select bundle as corpus, cast(sum(candidates) as bigint) as candidates
    from audit_summary
    where bundle in (select corpus from corpora)
    group by bundle
    having sum(candidates) > 0

audit_candidates:
  by: corpus
  cap: 100
  main_cap: 2000
  main: corpus in (select bundle from audit_summary group by bundle having sum(candidates) <= 2000)
  per: kind
  order: rank
  opens: true
  stand_ins:
    identifier_resolution: select '' as identifier, '' as name, '' as release where false
  sql: |
    with names as (
        select identifier, arg_max(name, (release, name)) as name
        from identifier_resolution
        where name is not null
        group by identifier
    ),
    named as (
        select link, string_agg(name, '; ' order by instr(link, identifier), name) as name
        from link_concepts
        join names using (identifier)
        where link in (select link from audit_candidates)
        group by link
    )
    select
        corpus, rank, replace(kind, '_', ' ') as kind, context, detail, label, link, name,
        concat_ws(
            ' ', suggested_fix, suggested_label, suggested_link, 'to ' || suggested_start || '–' || suggested_end
        ) as fix,
        split, document_id, span_start, span_end, file, line, document_key
    from audit_candidates
    left join named using (link)
