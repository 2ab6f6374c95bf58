title: Density
question: How much annotation is there, and of what?
about: Scale, density and labels say how much signal a corpus gives, and how evenly it is spread.

panels:
  density:
    title: Density
    about: Means over the documents. Full texts and abstracts compare best by the first figure.
    extract: density
    columns:
      bundle:
      annotations_per_1000_tokens:
        title: Per 1,000 tokens
        format: decimal
        definition: The mean over the documents of their annotations for 1,000 tokens.
        missing: there are no documents.
      annotations_per_document:
      mentions_per_document:
      identifiers_per_document:
    chart:
      kind: bars
      y: bundle
      x: [annotations_per_1000_tokens, annotations_per_document, mentions_per_document, identifiers_per_document]

  distributions:
    title: Spread
    about: >-
      The box spans the quartiles, and the whiskers the 5th to the 95th percentile. The upright line is the
      median, and the circle the mean.
    extract: distributions
    choose: [measure]
    narrow: [bundle]
    absent: there is nothing to measure in this scope.
    columns:
      bundle:
      measure: {format: name}
      n: {title: n, format: count, definition: 'The documents, annotations, mentions, links or identifiers measured.'}
      mean: {title: Mean, format: decimal}
      stdev:
        title: SD
        format: decimal
        definition: The sample standard deviation.
        missing: there is only one value.
      min: {title: Min., format: number}
      p5:
        title: 5th
        format: number
        definition: The smallest value that at least 5% of the values do not exceed; likewise the others.
      p25: {title: 25th, format: number}
      median: {title: Median, format: number}
      p75: {title: 75th, format: number}
      p95: {title: 95th, format: number}
      max: {title: Max., format: number}
    chart: {kind: boxes, y: bundle, title: measure}

  labels:
    title: Label profile
    about: Each label's share of a corpus's annotations in scope.
    extract: labels
    narrow: [bundle]
    absent: &no_annotations there is no annotation in this scope.
    columns: {bundle, label, annotations, mentions, share}
    chart: {kind: profiles, each: bundle, y: label, x: share, least: 320}

  size:
    title: Size
    about: What each corpus holds, in all.
    alone: {about: 'What the corpus and its splits hold, in all.'}
    extract: summary
    columns:
      bundle:
      documents:
      passages:
      sentences:
      tokens:
      annotations: {behind: common-mentions}
      mentions: {behind: common-mentions}
      identifiers:
      label_entropy:

  identifiers:
    title: Identifiers
    about: Uses of identifiers by resource, by how well they match, and by how a link joins them.
    extract: identifier_facets
    choose: [facet]
    absent: no annotation in this scope is linked to a concept.
    columns: {bundle, facet_value, identifiers, uses, share}
    chart: {kind: profiles, each: bundle, y: facet_value, x: share, least: 240}

  common-mentions:
    title: The commonest mentions
    about: A few strings often carry much of a corpus, and so much of a score.
    extract: common_mentions
    choose: [bundle]
    absent: *no_annotations
    columns: {mention, annotations, senses}
