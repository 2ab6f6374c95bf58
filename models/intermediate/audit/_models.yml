models:
  - name: int_audit_annotations
    description: >-
      One row per audited annotation, in numbers only, because each kind of finding reads it again.

  - name: int_audit_articles
    description: >-
      Finds a form that two corpora link differently in one article, where their texts differ, so spans do
      not compare.

  - name: int_audit_concepts
    description: >-
      Finds a link that the newest loaded release of its terminology speaks against.

  - name: int_audit_conflicts
    description: >-
      Finds a form with several links or labels, and tells apart where they meet: in one document, or in
      several.

  - name: int_audit_copies
    description: >-
      Finds where two copies of one text, in one corpus or in two, are annotated differently.

  - name: int_audit_definitions
    description: >-
      Finds a short form that follows its long form and has another link.

  - name: int_audit_duplicates
    description: >-
      Finds a span that is annotated more than once with one label.

  - name: int_audit_label_types
    description: >-
      One row per split and label, with the entity type under which other corpora's labels compare with
      it.

  - name: int_audit_repeats
    description: >-
      Finds a form that a document annotates in one place, and leaves bare or cuts otherwise in another.

  - name: int_audit_senses
    description: >-
      One row per split, label, mention and link, with what the audit compares: the form and the concepts.
    data_tests:
      - grain: {arguments: {columns: [sense_key]}}

  - name: int_audit_spans
    description: >-
      Finds a span that is odd in itself.

  - name: int_audit_suspects
    description: >-
      One row per suspect of any kind.

  - name: int_audit_texts
    description: >-
      One row per document that is long enough to be compared.

  - name: int_crowded_spans
    description: >-
      One row per span that several annotations share.

  - name: int_form_occurrences
    description: >-
      One row per place where a form that its document annotates stands as whole words, and may be
      unannotated.

  - name: int_form_searches
    description: >-
      One row per form that a document annotates and window in which it may stand.

  - name: int_long_windows
    description: >-
      One row per window of a document that is longer than one window.

  - name: int_sampled_items
    description: >-
      One row per compared bundle, scope, level, draw and distinct item that is drawn.

  - name: int_windows
    description: >-
      One row per window of any document.

  - name: int_suspects_within
    description: One row per suspect that a corpus's own texts and annotations give.

  - name: int_suspects_by_terminology
    description: One row per suspect that a terminology gives.

  - name: int_suspects_by_copies
    description: One row per suspect that another copy of its document gives.

  - name: int_cut_words
    description: One row per annotation whose span starts or ends inside a word.
