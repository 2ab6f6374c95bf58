models:
  - name: system_runs
    description: One row per stored run of a system on a bundle.
    data_tests:
      - grain: {arguments: {columns: [run_key]}}
    columns:
      - &run_key
        name: run_key
        data_type: varchar
        description: >-
          `SYSTEM/RUN@BUNDLE`.
      - &system
        name: system
        data_type: varchar
        description: The system.
      - &run
        name: run
        data_type: varchar
        description: The run, such as a seed; `default` if none was named.
      - &bundle
        name: bundle
        data_type: varchar
        description: The bundle that is scored on.
      - name: trained_on
        data_type: varchar
        description: The bundles that the run learnt from.
      - &documents
        name: documents
        data_type: bigint
        description: The documents that are scored.
      - name: is_subset
        data_type: boolean
        description: Whether these are only some of the bundle's documents.
      - &document_set
        name: document_set
        data_type: varchar
        description: Equal for runs that are scored on the same documents.
      - &compares_labels
        name: compares_labels
        data_type: boolean
        description: False if spans are compared without their labels.
      - name: read_as
        data_type: varchar
        description: What the files were understood to hold.
      - name: grounding
        data_type: varchar
        description: The rule that gave strings their spans; NULL if the system gave offsets.
      - name: terminology
        data_type: varchar
        description: The terminology that identifiers are mapped onto, if any.
      - name: problem
        data_type: varchar
        description: Why the run is not scored, if it no longer fits the warehouse. Store it again.

  - name: system_scores
    description: One row per run, scope, measure and slice.
    data_tests:
      - grain: {arguments: {columns: [run_key, scope, measure, slice_kind, slice]}}
    columns:
      - *run_key
      - *system
      - *run
      - *bundle
      - &scope
        name: scope
        data_type: varchar
        description: The entity scope. Only those in which the bundle has annotations are scored.
      - &measure
        name: measure
        data_type: varchar
        description: >-
          `span`, `overlap`, `string`, `semeval_strict`, `semeval_exact`, `semeval_partial` or
          `semeval_type`. With links also `span_link` and `document_concept`; with ranked candidates
          `accuracy_at_K` and `mrr`.
      - &slice_kind
        name: slice_kind
        data_type: varchar
        description: >-
          `all`, `label`, `stratum`, `novelty`, `leakage` or `contamination`.
      - &slice
        name: slice
        data_type: varchar
        description: >-
          `all`; a label; a stratum; `not_memorized`; `leaked` and `not_leaked`; or `contained` and
          `not_contained`, if all the run's documents were sought in a pile of training text.
      - &gold
        name: gold
        data_type: bigint
        description: The gold's items.
      - &found
        name: found
        data_type: double
        description: >-
          The credit that they earn. A partial match is a half, and a ranked mention 1 / its rank in `mrr`.
      - &predicted
        name: predicted
        data_type: bigint
        description: The system's items.
      - &correct
        name: correct
        data_type: double
        description: The credit that those earn.
      - name: precision
        data_type: double
        description: >-
          `correct` / `predicted`; NULL for strata, and for labels that are not compared.
      - name: recall
        data_type: double
        description: >-
          `found` / `gold`. For ranked candidates, the accuracy or MRR.
      - name: f1
        data_type: double
        description: The harmonic mean of the two.
      - name: why_zero
        data_type: varchar
        description: The likely reason, where the whole bundle's score is zero.
      - &convention
        name: convention
        data_type: varchar
        description: The convention.

  - name: leaderboard
    description: One row per system, bundle, scope and measure.
    data_tests:
      - grain: {arguments: {columns: [system, bundle, scope, measure, document_set]}}
    columns:
      - *system
      - *bundle
      - *scope
      - *measure
      - *document_set
      - *documents
      - *compares_labels
      - &runs
        name: runs
        data_type: bigint
        description: The number of runs.
      - name: precision_mean
        data_type: double
        description: The mean precision of the runs.
      - name: recall_mean
        data_type: double
        description: Their mean recall.
      - name: f1_mean
        data_type: double
        description: Their mean F1.
      - name: f1_stdev
        data_type: double
        description: The sample standard deviation of F1; NULL for one run.
      - name: rank
        data_type: bigint
        description: The place by `f1_mean` among the systems of this `document_set`, from 1.
      - name: unleaked_f1_mean
        data_type: double
        description: The mean F1 on documents with no match in the system's training data.
      - name: unleaked_rank
        data_type: bigint
        description: The place by that.
      - name: unseen_recall_mean
        data_type: double
        description: The mean recall of mentions whose string is not in the system's training data.
      - name: unseen_rank
        data_type: bigint
        description: The place by that.
      - name: uncontained_f1_mean
        data_type: double
        description: The mean F1 on documents that no scanned pile of training text contains.
      - name: uncontained_rank
        data_type: bigint
        description: The place by that.
      - *convention

  - name: system_outcomes
    description: >-
      One row per run, and pair of spans, unpaired gold span or unpaired prediction, in the scope `all`.
      Exact matches pair first.
    columns:
      - *run_key
      - *system
      - *run
      - *bundle
      - &document_key
        name: document_key
        data_type: bigint
        description: The document's key.
      - &document_id
        name: document_id
        data_type: varchar
        description: The document's id.
      - &outcome
        name: outcome
        data_type: varchar
        description: >-
          `correct`, `missed`, `spurious`, `wrong_boundary` (whatever the label), `wrong_label` or
          `wrong_link`. The measure `span` counts `correct` and `wrong_link` as right.
      - &label
        name: label
        data_type: varchar
        description: The gold label; NULL for a spurious prediction.
      - &predicted_label
        name: predicted_label
        data_type: varchar
        description: The predicted label; NULL for a miss, and where labels are not compared.
      - &mention
        name: mention
        data_type: varchar
        description: The gold mention.
      - &predicted_mention
        name: predicted_mention
        data_type: varchar
        description: The predicted mention.
      - &span_start
        name: span_start
        data_type: integer
        description: Where the gold span starts.
      - &span_end
        name: span_end
        data_type: integer
        description: Where it ends.
      - &predicted_start
        name: predicted_start
        data_type: integer
        description: Where the predicted span starts.
      - &predicted_end
        name: predicted_end
        data_type: integer
        description: Where it ends.
      - &concepts
        name: concepts
        data_type: varchar
        description: The gold's concepts.
      - &predicted_concepts
        name: predicted_concepts
        data_type: varchar
        description: The predicted concepts.
      - &stratum
        name: stratum
        data_type: varchar
        description: The gold mention's novelty against the training data.
      - &string_errors
        name: string_errors
        data_type: bigint
        description: The run's errors on this mention, in lower case.
      - &context
        name: context
        data_type: varchar
        description: The text of the spans, with 60 characters on each side.

  - name: system_scope_outcomes
    description: One row per run, scope, and pair of spans, unpaired gold span or unpaired prediction.
    columns:
      - *run_key
      - *system
      - *run
      - *bundle
      - *scope
      - *document_key
      - *document_id
      - *outcome
      - *label
      - *predicted_label
      - *mention
      - *predicted_mention
      - *span_start
      - *span_end
      - *predicted_start
      - *predicted_end
      - *concepts
      - *predicted_concepts
      - *stratum
      - *string_errors
      - *context

  - name: system_confusions
    description: One row per run that is compared with labels, gold label and predicted label.
    columns:
      - *run_key
      - *system
      - *run
      - *bundle
      - *label
      - *predicted_label
      - name: annotations
        data_type: bigint
        description: The rows of `system_outcomes` with these labels.

  - name: mention_difficulty
    description: >-
      One row per bundle, set of documents, scope and gold span, with how many runs find it.
    columns:
      - *bundle
      - *document_set
      - *scope
      - *document_key
      - *document_id
      - *label
      - *mention
      - *span_start
      - *span_end
      - *stratum
      - *runs
      - name: runs_right
        data_type: bigint
        description: Those that have the span and, where it is compared, the label.
      - name: found_by
        data_type: varchar
        description: >-
          `all`, `some` or `none` of the runs.

  - name: system_inventions
    description: >-
      One row per run, document, and predicted string that is not in the text or identifier that does not
      exist.
    columns:
      - *run_key
      - *system
      - *run
      - *bundle
      - *document_id
      - name: kind
        data_type: varchar
        description: >-
          `string`, if grounding finds it nowhere; `identifier`, if no loaded terminology or corpus has it.
      - name: value
        data_type: varchar
        description: The string or identifier.
      - name: mention
        data_type: varchar
        description: The predicted mention.
      - name: file
        data_type: varchar
        description: The file of the prediction.
      - name: line
        data_type: integer
        description: Its line.

  - name: system_link_distances
    description: >-
      One row per run, scope and wrong link on a right span, where both sides have a concept.
    columns:
      - *run_key
      - *system
      - *run
      - *bundle
      - *scope
      - *document_id
      - *mention
      - *span_start
      - name: concept
        data_type: varchar
        description: The gold concept.
      - name: predicted_concept
        data_type: varchar
        description: The predicted concept.
      - name: relation
        data_type: varchar
        description: >-
          The predicted concept is `broader`, `narrower`, `related` by a common ancestor, or `unconnected`
          in the loaded terminologies. A link that shares a concept with the gold's is `partly_right`.
      - name: distance
        data_type: integer
        description: The fewest steps between the two by way of a common ancestor; NULL if unconnected.

  - name: system_documents
    description: One row per run and document that it is scored on.
    data_tests:
      - grain: {arguments: {columns: [run_key, document_key]}}
    columns:
      - *run_key
      - *system
      - *run
      - *bundle
      - *document_key
      - *document_id
      - name: is_leaked
        data_type: boolean
        description: Whether the training data has a match of any kind for it; NULL without training data.

  - name: system_document_scores
    description: >-
      One row per run, scope, measure, slice and document with any item. `system_scores` has the sums.
    columns:
      - *run_key
      - *system
      - *run
      - *bundle
      - *scope
      - *measure
      - *slice_kind
      - *slice
      - *document_key
      - *document_id
      - *gold
      - *found
      - *predicted
      - *correct
