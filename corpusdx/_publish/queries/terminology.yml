terminologies:
  order: terminology
  sql: |
    select terminology, prefix, release, concepts, obsolete_concepts, branches, anchor_source
    from terminologies

terminology_summary:
  by: bundle
  order: scope, uses desc, terminology
  sql: |
    select * exclude (mesh_category, convention)
    from terminology_summary

branches:
  by: bundle
  order: scope, terminology, peak desc, branch_id
  steps: &untested
    untested: |
      select corpus, left_bundle, right_bundle, scope, terminology, branch
      from comparisons
      join branch_coverage on bundle = left_bundle
      anti join (select bundle as right_bundle, scope, terminology, branch from branch_coverage where concepts > 0)
          using (right_bundle, scope, terminology, branch)
      where is_headline and concepts > 0
  sql: |
    select
        bundle, scope, terminology, terminologies.release,
        case when kind = 'mesh' then branch[1] else 'all' end as category,
        case when kind = 'mesh' then branch || ' ' else '' end || branch_name as branch, branch as branch_id,
        coverage.concepts, terminology_concepts, corpus_share, terminology_share,
        coverage.concepts > 0 as is_used,
        (bundle, scope, terminology, coverage.branch) in (
            select unnest([corpus, left_bundle, right_bundle]), scope, terminology, branch from untested
        ) as is_untested,
        round(max(corpus_share) over (partition by scope, terminology, branch_id), 3) as peak
    from branch_coverage as coverage
    join terminologies using (terminology)
    qualify max(uses) over (partition by scope, terminology, category) > 0

untested_totals:
  by: corpus
  order: scope, terminology
  steps: *untested
  sql: |
    select
        corpus, scope, terminology, release, count(*) as branches,
        left_bundle[length(corpus) + 2:] as left_split, right_bundle[length(corpus) + 2:] as right_split
    from untested
    join terminologies using (terminology)
    where is_latest
    group by corpus, scope, terminology, release, left_bundle, right_bundle

outside_category:
  by: bundle
  order: scope, terminology, peak desc, branch_id
  sql: |
    select
        bundle, scope, terminology, release, branch || ' ' || branch_name as branch, branch as branch_id,
        concepts, corpus_share,
        round(max(corpus_share) over (partition by scope, terminology, branch_id), 3) as peak
    from outside_category

branch_concepts:
  by: bundle
  cap: 5
  main_cap: 50
  per: scope, terminology, branch
  order: scope, terminology, branch_uses desc, branch, rank
  sql: |
    select
        bundle, scope, terminology, terminologies.release,
        case when kind = 'mesh' then branch || ' ' else '' end || branch_name as branch,
        rank, concept, name, round(used.uses, 2) as uses, round(coverage.uses, 2) as branch_uses
    from branch_concepts as used
    join branch_coverage as coverage using (bundle, scope, terminology, branch)
    join terminologies using (terminology)

largest_branches:
  by: bundle
  cap: 10
  per: scope
  order: scope, uses desc, terminology, branch_id
  sql: |
    select
        bundle, scope, terminology, release, branch as branch_id, branch_name as branch,
        uses, corpus_share, terminology_share
    from branch_coverage
    where uses > 0 and terminology in (select terminology from terminologies where is_latest)

top_branches:
  by: corpus
  order: scope, terminology
  sql: |
    select
        bundle as corpus, scope, terminology, coverage.release,
        case when kind = 'mesh' then branch[1] else 'all' end as category,
        case when kind = 'mesh' then branch || ' ' else '' end || branch_name as branch,
        coverage.concepts, corpus_share, tested_branches, summary.branches
    from branch_coverage as coverage
    join terminology_summary as summary using (bundle, scope, terminology)
    join terminologies using (terminology)
    where corpus_share > 0 and bundle in (select corpus from corpora) and is_latest
    qualify row_number() over (partition by bundle, scope, terminology order by corpus_share desc, coverage.branch) = 1

depths:
  by: bundle
  order: scope, terminology, depth
  sql: |
    select bundle, scope, terminology, release, depth, share, terminology_share
    from depth_distribution
    where share is not null

resolution:
  by: bundle
  order: scope, terminology, list_position(['current', 'alternative', 'replaced', 'obsolete', 'unknown'], status)
  sql: |
    select bundle, scope, terminology, release, status, identifiers, uses, share
    from resolution_summary

unresolved_totals:
  by: corpus
  order: scope, terminology
  sql: |
    select
        bundle as corpus, scope, terminology, release, cast(sum(uses) as bigint) as total,
        cast(sum(uses) filter (status in ('obsolete', 'unknown')) as bigint) as unresolved,
        unresolved / total as share
    from resolution_summary
    where
        bundle in (select corpus from corpora)
        and terminology in (select terminology from terminologies where is_latest)
    group by bundle, scope, terminology, release
    having unresolved > 0

outdated_identifiers:
  by: bundle
  cap: 25
  main_cap: 1000
  per: scope, terminology, is_unresolved
  sums: uses
  order: scope, terminology, uses desc, identifier
  sql: |
    select
        bundle, scope, terminology, release, identifier, status, uses, concept, name,
        status in ('obsolete', 'unknown') as is_unresolved
    from identifier_resolution
    where status <> 'current'

mapped_branches:
  by: bundle
  order: scope, terminology, peak desc, branch_id
  sql: |
    select
        bundle, scope, terminology, release, branch_name as branch, branch as branch_id,
        corpus_share, terminology_share,
        round(max(corpus_share) over (partition by scope, terminology, branch_id), 3) as peak
    from mapped_coverage
    where mapped_share > 0

mapped_shares:
  by: bundle
  order: scope, terminology
  sql: |
    select distinct bundle, scope, terminology, release, total_uses, mapped_share
    from mapped_coverage

release_changes:
  by: bundle
  cap: 25
  main_cap: 1000
  per: scope
  order: scope, uses desc, identifier, old_terminology, new_terminology
  sql: |
    select
        bundle, scope, identifier, change, old_terminology, old_release, old_name,
        new_terminology, new_release, new_name, uses
    from release_changes
