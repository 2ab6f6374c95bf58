title: Ambiguity
question: Does the corpus test context, or synonyms?
about: >-
  An ambiguous mention has several senses, and needs its context. A concept with much variation has many
  names, and needs more than a dictionary.

panels:
  ambiguity:
    title: Ambiguity against variation
    about: To the right, a mention has more senses. Higher up, a concept has more names.
    extract: linked_summary
    absent: no annotation in this scope is linked to a concept, so variation is not defined.
    columns:
      bundle:
      ambiguity: {title: Ambiguity (senses per mention), behind: ambiguous-mentions}
      variation: {title: Variation (mentions per link), behind: varied-links}
    chart: {kind: scatter, name: bundle, x: ambiguity, y: variation}

  ambiguous-mentions:
    title: The most ambiguous mentions
    about: Some of these are true polysemy and some are slips. The audit tries to tell them apart.
    extract: ambiguous_mentions
    choose: [bundle]
    absent: no mention in this scope has more than one sense.
    columns:
      mention:
      senses:
      annotations:
      dominant_share:
        title: Commonest sense
        format: percent
        definition: The share of the mention's annotations that have its commonest sense.
      meanings: {title: Senses (annotations), format: list}

  varied-links:
    title: The links with most names
    about: Under the paper convention, NIL counts as one link, and so gathers many names.
    extract: varied_links
    choose: [bundle]
    absent: no link in this scope has more than one mention.
    columns:
      link:
      label:
      mentions:
      annotations:
      examples: {title: 'Its mentions, the commonest first', format: list}
