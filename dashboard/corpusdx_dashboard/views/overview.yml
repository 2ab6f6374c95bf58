title: Overview
question: What stands out?
about: Worst first. Each sentence leads to the rows behind it.
sentences: true

panels:
  summary:
    title: The corpora at a glance
    about: >-
      Size, density, and how mentions and concepts map to each other. An underlined figure leads to its rows, and
      a heading sorts.
    alone: {title: The corpus at a glance}
    extract: summary
    columns:
      bundle:
      documents:
      tokens:
      labels: {behind: labels}
      annotations: {behind: common-mentions}
      annotations_per_document: {behind: distributions, picks: {measure: annotations_per_document}}
      mentions_per_document: {behind: distributions, picks: {measure: mentions_per_document}}
      identifiers_per_document: {behind: distributions, picks: {measure: identifiers_per_document}}
      ambiguity: {behind: ambiguous-mentions}
      variation: {behind: varied-links}
      document_type:
      identifier_resources:

  jaccard:
    title: Overlap between training and test
    about: >-
      The Jaccard index of the two splits' sets, at four levels. Under Overlap are figures that look from the
      test split's side.
    extract: overlap
    columns: {pair, level, left_size, right_size, shared, jaccard}
    chart: {kind: bars, y: pair, x: [jaccard], split: level}
