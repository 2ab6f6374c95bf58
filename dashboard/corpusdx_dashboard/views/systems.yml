title: Systems
question: How do the stored systems compare, and where do they fail?
about: A score means most beside what a dictionary achieves, and on the mentions and documents that training lacks.

panels:
  leaderboard:
    title: Leaderboard
    about: >-
      The dot is the mean F1 of a system's runs, and the line its 95% interval. The upright stroke is what a
      dictionary of its training data achieves. Those two come from the commands leaderboard and score, not from the SQL.
    extract: leaderboard
    choose: [board, scored_by]
    empty: &none No system is scored on this selection.
    columns:
      system:
      rank: {title: Rank, format: count}
      runs: {title: Runs, format: count}
      precision_mean:
      recall_mean:
      f1_mean:
      f1_stdev: {title: SD, format: percent, blank: '', definition: The sample standard deviation over the runs.}
      f1_low:
        title: From
        format: percent
        definition: The 95% interval of F1, from resampling documents and runs.
        missing: &no_interval >-
          intervals are given for exact spans, over two documents or more. For another measure, run corpusdx
          leaderboard --measure NAME.
      f1_high: {title: To, format: percent, missing: *no_interval}
      floor:
        title: Dictionary
        format: percent
        definition: The F1 of tagging every mention of the system's training data wherever it stands.
        missing: the system has no training data, or a dictionary has no such score.
      unleaked_f1_mean:
        title: F1, unleaked
        format: percent
        definition: On the documents that have no match in the system's training data.
        missing: &untrained the system has no training data, or there is nothing of this kind to score.
      unseen_recall_mean:
        title: Recall, unseen
        format: percent
        definition: Of the mentions whose string is not in the system's training data.
        missing: *untrained
    chart: {kind: intervals, y: system, x: f1_mean, low: f1_low, high: f1_high, reference: floor}

  system-slices:
    title: Scores by novelty, leakage, contamination and label
    about: Means over each system's runs.
    extract: system_slices
    choose: [board, scored_by]
    narrow: [slice_kind]
    empty: *none
    columns:
      slice:
        title: Slice
        format: name
        names: {new_concept: new concept, not_memorized: not memorized, not_leaked: not leaked,
          not_contained: in no pile, contained: in a pile}
      slice_kind:
      system:
      gold: {title: Gold, format: number, definition: The gold's items in the slice.}
      precision_mean:
      recall_mean:
      f1_mean:

  confusions:
    title: Confusion of labels
    about: Over all labels. A miss has no predicted label, and a spurious prediction no gold one.
    extract: system_confusions
    choose: [run_key]
    empty: No run of this selection is compared with labels.
    columns:
      gold_label: {title: Gold label}
      predicted_label:
      annotations: {definition: Pairs of spans with these labels.}
      share: {title: Share of the gold label}
    chart: {kind: matrix, y: gold_label, x: predicted_label, count: annotations, share: share}

  error-counts:
    title: Errors by kind
    about: Over all labels.
    extract: system_error_counts
    empty: &no_errors No run of this selection makes an error.
    columns: {run_key, outcome, errors: {title: Errors, format: count, behind: errors}}

  errors:
    title: Errors in context
    about: The strings that fail most often come first. A document's id opens it, with the gold's annotations.
    extract: system_errors
    choose: [run_key]
    narrow: [outcome]
    empty: *no_errors
    columns:
      document_id: {opens: annotations}
      outcome:
      context: {title: Context, format: context, blank: ''}
      label: {title: Gold label, format: aside, blank: ''}
      concepts: {title: Gold concepts, format: aside, blank: '', definition: The identifiers of the gold's link.}
      predicted_mention: {title: Predicted, format: phrase, blank: ''}
      predicted_label: {format: aside, blank: ''}
      predicted_concepts: {title: Predicted concepts, format: aside, blank: ''}
      string_errors: {title: Errors on this string, format: count}
