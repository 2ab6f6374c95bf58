title: Overlap
question: How much of the test split has a system already seen?
about: >-
  The Jaccard index is symmetric, so a large training split makes it small. The seen rate and novelty look
  from the test split's side.

panels:
  overlap:
    title: The overlap profile
    about: Shared items as a share of all items, from the text's vocabulary down to its concepts.
    extract: overlap
    columns: {pair, level, left_size, right_size, shared, jaccard, containment}
    chart: {kind: bars, y: pair, x: [jaccard], split: level}

  seen-rate:
    title: Seen rate
    about: The share of the test split's occurrences that stand, letter for letter, in the training split.
    extract: overlap
    columns:
      pair:
      level:
      occurrences:
        title: Occurrences
        format: count
        definition: Occurrences of items on the right. NIL never counts.
      seen: {title: Seen, format: count, definition: Those whose item is on the left.}
      seen_rate:
    chart: {kind: bars, y: pair, x: [seen_rate], split: level}

  tested-identifiers:
    title: The identifiers of the test split
    about: Of a corpus's headline pair, the most used first. NIL never counts.
    extract: tested_identifiers
    choose: [corpus]
    narrow: [is_seen]
    absent: there is no test split with links in this scope.
    columns: {identifier, uses, is_seen}

  novelty:
    title: Novelty
    about: >-
      Every test annotation, by what it asks of a system: to recall a string, to recognise a new name of a
      known concept, or to find a new concept.
    extract: novelty
    absent: &nothing_tested the right side has no annotation in this scope.
    columns: {pair, stratum, annotations: {behind: novel-strings}, share: {title: Share of the test annotations}}
    chart: {kind: stack, y: pair, x: share, part: stratum}

  novel-strings:
    title: The strings of a stratum
    about: Mentions of the test split, in lower case and without ASCII punctuation.
    extract: novel_strings
    choose: [pair, stratum]
    absent: *nothing_tested
    columns: {mention_string, annotations}

  unseen-strings:
    title: The test mentions that training lacks
    about: All strata but the memorized, in one list.
    extract: novel_strings
    where: {is_memorized: false}
    choose: [pair]
    absent: the right side has no unseen mention in this scope.
    columns: {mention_string, stratum, annotations}

  lookup:
    title: What a lookup table achieves
    about: Each gold test mention gets its string's commonest link in training. A linker should beat this.
    extract: lookup
    absent: a side has no links in this scope.
    columns:
      pair:
      annotations: {definition: Annotations of the right side that have a concept.}
      answered: {title: Answered, format: count, definition: Those whose string has a link on the left.}
      correct: {title: Correct, format: count, definition: Those for which that link is their own.}
      accuracy: {title: Accuracy, format: percent, definition: 'Correct answers, as a share of the annotations.'}

  equal-size:
    title: Overlap at equal size
    about: >-
      The Jaccard index depends on the splits' sizes. Here both sides are cut to seeded samples of one size,
      so that corpora compare fairly.
    extract: sampled_overlap
    columns:
      pair:
      level:
      sample_size: {title: Sample, format: count, definition: Occurrences drawn from each side.}
      samples: {title: Draws, format: count}
      jaccard:
        title: Mean Jaccard index
        definition: The mean over the pairs of samples.
        missing: a side has no links, or fewer occurrences than the sample needs.
      jaccard_min: {title: Lowest, format: percent}
      jaccard_max: {title: Highest, format: percent}
      status:
        names: {sampled: Sampled, too_small: Too small, no_links: No links}
        definition: Whether both sides could be sampled.
    chart: {kind: bars, y: pair, x: [jaccard], split: level}

  evidence:
    title: How much evidence is there?
    about: >-
      A score that rests on a few strings or documents is fragile. A split that is chosen at the top of the page
      has a row of its own.
    extract: evidence
    columns:
      bundle:
      annotations: {definition: 'Annotations in scope, parts of composite mentions aside.'}
      strings:
        title: Distinct strings
        format: count
        definition: Mentions without letter case and ASCII punctuation.
      top10_string_share:
        title: Top ten strings
        format: percent
        definition: The share of the annotations that the ten commonest strings carry.
        missing: &no_annotations there is no annotation in this scope.
      top10_document_share:
        title: Top ten documents
        format: percent
        definition: The share of the annotations in the ten documents that have most.
        missing: *no_annotations
      concepts:
        definition: Distinct identifiers other than NIL.
        missing: &no_links no annotation in this scope is linked to a concept.
      seen_once_share:
        title: Concepts seen once
        format: percent
        definition: The share of the concepts that only one annotation points to.
        missing: *no_links

  top-strings:
    title: The ten commonest strings of the test split
    about: Of a corpus's headline pair, in lower case and without ASCII punctuation.
    extract: top_strings
    choose: [corpus]
    absent: there is no test split with annotations in this scope.
    columns: {mention_string, annotations, share}

  growth:
    title: Growth of concepts with documents
    about: >-
      Documents are taken in a seeded random order. Where the curve still climbs, more documents would bring
      new concepts. Each chart has its own axes.
    extract: concept_growth
    absent: *no_links
    columns:
      bundle:
      documents: {definition: How many documents are taken.}
      concepts: {definition: Their distinct identifiers other than NIL.}
    chart: {kind: curves, each: bundle, x: documents, y: concepts}
