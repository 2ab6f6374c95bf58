models:
  - name: audit_candidates
    description: >-
      One row per candidate for review: something odd about an annotation, with its place. It is no
      verdict.
    data_tests:
      - grain: {arguments: {columns: [corpus, rank]}}
      - shares: {arguments: {columns: [score]}}
    columns:
      - name: corpus
        data_type: varchar
        description: The corpus.
      - name: rank
        data_type: bigint
        description: The place in the corpus's list, from 1, by falling score.
      - name: kind
        data_type: varchar
        description: What is odd. `audit_summary` describes each kind.
      - name: score
        data_type: double
        description: >-
          From 0 to 1, higher for what to look at first. It orders the list and is no probability.
      - name: split
        data_type: varchar
        description: The split.
      - name: document_key
        data_type: bigint
        description: The document's key.
      - name: document_id
        data_type: varchar
        description: The document's id.
      - name: annotation_key
        data_type: varchar
        description: >-
          The annotation; for `unannotated_repeat`, the first that has the string in that document. NULL for
          other bare text.
      - name: label
        data_type: varchar
        description: That annotation's label; without one, the suggested label.
      - name: mention
        data_type: varchar
        description: Its mention; without one, the bare text.
      - name: link
        data_type: varchar
        description: Its link; without one, the suggested link.
      - name: span_start
        data_type: integer
        description: Where the annotation or the bare text starts.
      - name: span_end
        data_type: integer
        description: Where it ends, exclusive.
      - name: occurrences
        data_type: bigint
        description: How many places of the document the candidate stands for. A fix is for one place.
      - name: detail
        data_type: varchar
        description: What was seen, in words. It can quote the corpus.
      - name: context
        data_type: varchar
        description: >-
          The span between ⟦ and ⟧, with up to 60 characters on either side. NULL for a span outside its
          document.
      - name: file
        data_type: varchar
        description: The file of the annotation; for bare text, of its document.
      - name: line
        data_type: integer
        description: The annotation's line, or the document's first, where the format has lines.
      - name: annotation_index
        data_type: integer
        description: The annotation's number in its document. NULL for bare text.
      - name: suggested_fix
        data_type: varchar
        description: >-
          `add`, `remove`, `relabel`, `relink` or `move`; NULL if the evidence points to no one fix.
      - name: suggested_start
        data_type: integer
        description: For `move`, where the span would start.
      - name: suggested_end
        data_type: integer
        description: For `move`, where it would end, exclusive.
      - name: suggested_label
        data_type: varchar
        description: The label that the fix gives. NULL where it stays as it is.
      - name: suggested_link
        data_type: varchar
        description: The link that the fix gives. NULL where it stays as it is.

  - name: audit_summary
    description: >-
      One row per bundle and kind of candidate for review.
    data_tests:
      - grain: {arguments: {columns: [bundle, kind]}}
    columns:
      - name: bundle
        data_type: varchar
        description: The bundle.
      - name: kind
        data_type: varchar
        description: The kind of candidate.
      - name: kind_order
        data_type: integer
        description: The order in which to show the kinds.
      - name: description
        data_type: varchar
        description: What the kind means.
      - name: candidates
        data_type: bigint
        description: >-
          Rows of `audit_candidates`. They are found in the whole corpus, also for a single split.
      - name: occurrences
        data_type: bigint
        description: The places that they stand for.
      - name: documents
        data_type: bigint
        description: Documents with such a candidate.
      - name: per_1000_annotations
        data_type: double
        description: Candidates for 1,000 annotations, parts of composite mentions aside.
      - name: not_checked
        data_type: varchar
        description: >-
          Why the figures are NULL, `no_links` (none, or only NIL), `no_terminology` or `no_systems` (fewer
          than two); else NULL.
          `wrong_category` has `no_terminology` unless a MeSH concept is used in a scope that names a category.
      - name: convention
        data_type: varchar
        description: The convention in force, `paper` or `strict`.
