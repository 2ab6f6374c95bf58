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

  - name: int_audit_excerpts
    description: One row per suspect that its text bears out, with its annotation and the text around it.

  - name: int_audit_gaps
    description: Finds an annotation without a concept, where nine in ten of its label have one.

  - name: int_audit_label_spellings
    description: Finds a label that the corpus more often writes in another letter case.

  - name: int_audit_nested
    description: Finds an annotation that is only a part of the name of another concept.

  - name: int_audit_omissions
    description: Finds a bare string that the corpus, a definition or a terminology speaks for.

  - name: int_half_definitions
    description: One row per definition of a short form of which only one half is annotated.

  - name: int_name_habits
    description: One row per sought name that has a place, with how readily concepts like it are annotated.

  - name: int_phrase_occurrences
    description: One row per place of a sought phrase, in a document that does not annotate it.

  - name: int_phrase_places
    description: One row per occurrence of a sought phrase that is bare, or has an annotation inside it.

  - name: int_phrase_searches
    description: One row per sought phrase and window that may hold it, unless the document annotates it.

  - name: int_shifted_documents
    description: One row per document whose offsets are off from some place on.

  - name: int_sought_names
    description: One row per corpus and name of a concept that it might annotate.

  - name: int_sought_phrases
    description: One row per corpus and string that is looked for in all its texts.

  - name: int_suspects_by_phrases
    description: One row per suspect that the search for phrases in all texts gives.

  - name: int_terminology_names
    description: One row per name or synonym of a concept, in the newest release of its terminology.

  - name: int_window_annotations
    description: One row per annotation and window from which a searched string can reach it.

  - name: int_audit_objections
    description: Finds where most stored systems depart from the gold in one way.

  - name: int_suspects_by_systems
    description: One row per suspect that stored systems give.
