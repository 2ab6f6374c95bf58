# Systems that were scored on different documents of one bundle are ranked on different boards.
leaderboard:
  by: corpus
  order: scope, board, scored_by <> 'span', scored_by, rank, system
  steps: &runs
    runs: |
      select
          *,
          bundle || case when count(distinct document_set) over (partition by bundle) > 1 then
              ' (set ' || dense_rank() over (partition by bundle order by documents desc, document_set) || ', '
              || documents || ' documents)'
          else '' end as board,
          min(run_key) over (partition by bundle, document_set, trained_on, compares_labels) as like_run
      from system_runs
      join (select bundle, min(corpus) as corpus from bundles group by bundle) using (bundle)
      where problem is null
  sql: |
    select
        corpus, scope, board, bundle as test_bundle, documents, measure as scored_by, rank, system, runs,
        precision_mean, recall_mean, f1_mean, f1_stdev, unleaked_f1_mean, unleaked_rank, unseen_recall_mean,
        unseen_rank, document_set, like_run
    from leaderboard
    join (select corpus, board, system, bundle, document_set, min(like_run) as like_run from runs group by all)
        using (system, bundle, document_set)

rankings:
  by: corpus
  order: scope, board
  steps: *runs
  sql: |
    select
        corpus, scope, board, measure as scored_by, count(*) as systems,
        string_agg(rank || '. ' || system || printf(' (%.1f%%)', 100 * f1_mean), ', ' order by rank, system) as ranking
    from leaderboard
    join (select distinct corpus, board, bundle, document_set from runs) using (bundle, document_set)
    where measure = 'span'
    group by corpus, scope, board, measure

system_slices:
  by: corpus
  order: scope, board, scored_by <> 'span', scored_by, slice_kind = 'label', slice_kind desc, slice, system
  steps: *runs
  sql: |
    select
        corpus, scope, board, measure as scored_by, slice_kind, slice, runs.system, round(avg(gold), 9) as gold,
        round(avg(precision), 14) as precision_mean, round(avg(recall), 14) as recall_mean,
        round(avg(f1), 14) as f1_mean
    from system_scores
    join runs using (run_key)
    where slice_kind <> 'all'
    group by corpus, scope, board, measure, slice_kind, slice, runs.system

system_confusions:
  by: corpus
  order: run_key, gold_label = '(none)', gold_label, left_order
  steps: *runs
  sql: |
    select
        corpus, run_key, coalesce(label, '(none)') as gold_label, coalesce(predicted_label, '(none)') as predicted_label,
        annotations, annotations / sum(annotations) over (partition by run_key, label) as share,
        dense_rank() over (order by system_confusions.predicted_label nulls last) as left_order
    from system_confusions
    join runs using (run_key)

system_error_counts:
  by: corpus
  order: run_key, errors desc, outcome
  steps: *runs
  sql: |
    select corpus, run_key, outcome, count(*) as errors
    from system_outcomes
    join runs using (run_key)
    where outcome <> 'correct'
    group by all

system_errors:
  by: corpus
  cap: 200
  per: run_key, outcome
  order: >-
    run_key, string_errors desc, lower(coalesce(mention, predicted_mention)), document_id, document_key, span_start,
    span_end, predicted_start, predicted_end, label, predicted_label, concepts, predicted_concepts
  opens: true
  steps: *runs
  sql: |
    select
        corpus, run_key, document_id, outcome,
        context[:lead_in] || '⟦' || context[lead_in + 1:lead_in + width] || '⟧' || context[lead_in + width + 1:]
            as context,
        mention, label, concepts, predicted_mention, predicted_label, predicted_concepts, stratum, string_errors,
        span_start, span_end, predicted_start, predicted_end, document_key
    from (
        select
            *,
            greatest(coalesce(span_start, predicted_start) - greatest(least(span_start, predicted_start) - 60, 0), 0)
                as lead_in,
            greatest(coalesce(span_end - span_start, predicted_end - predicted_start), 0) as width
        from system_outcomes
    )
    join runs using (run_key)
    where outcome <> 'correct'
