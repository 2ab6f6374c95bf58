# The card's tables, written as panels are. With `splits`, a table also has a row for each split.

size:
  title: Size and density
  about: >-
    Ambiguity is the mean number of senses of a mention, and variation the mean number of mentions of a link.
  extract: summary
  splits: true
  columns:
    {bundle, documents, tokens, annotations, mentions, identifiers, annotations_per_document, ambiguity, variation}

labels:
  title: Labels
  about: Each label's share of the annotations.
  extract: labels
  absent: there is no annotation in this scope.
  columns: {label, annotations, mentions, share}

resources:
  title: Identifiers
  about: Uses of identifiers, by resource. NIL says that no concept fits.
  extract: identifier_facets
  where: {facet: resource}
  absent: no annotation in this scope is linked to a concept.
  columns: {facet_value: {title: Resource}, identifiers, uses, share}

overlap:
  title: Overlap between splits
  about: >-
    The Jaccard index compares the two splits' sets. Containment is the share of the later split's items that
    the earlier one has, and the seen rate that share of its occurrences. Mentions must agree letter for letter.
  extract: overlap
  columns: {pair, level, shared, jaccard, containment, seen_rate}

novelty:
  title: Novelty
  about: >-
    The later split's annotations: memorized if the earlier split has the string, letter case and punctuation
    aside, a synonym if it has only the concept, and else a new concept.
  extract: novelty
  absent: the later split has no annotation in this scope.
  columns: {pair, stratum, annotations, share}

shared_documents:
  title: Shared documents
  about: Documents that have a match in a split of any corpus that was loaded with this one.
  extract: leakage_matrix
  empty: No document has a match in any split of the corpora that were loaded.
  columns: {right_bundle, left_bundle, shared, share, same_id, same_text, near_duplicate, same_article}

literature:
  title: Years and journals
  about: Each figure rests on the documents for which it is known.
  extract: metadata_summary
  splits: true
  absent: there are no documents.
  columns: {bundle, year_coverage, first_year, median_year, last_year, journal_coverage, journals, top5_share}

topics:
  title: Topics
  about: Each document has a weight of 1, spread over the topics of its MeSH headings or else of its journal.
  extract: own_topics
  absent: 'no topic is known. Run: corpusdx ingest terminology mesh, and corpusdx ingest metadata --fetch'
  columns: {topic, share}

terminologies:
  title: Terminologies
  about: Unresolved uses are unknown to the release, or obsolete without a successor.
  extract: terminology_summary
  absent: &unused no identifier of a loaded terminology is used in this scope.
  columns:
    terminology:
    release:
    uses:
    concepts:
    tested_branches: {title: Branches used, format: count}
    branches: {title: Branches in all, format: count}
    unresolved_share:
    mean_depth:

branches:
  title: The largest branches
  about: >-
    Each branch's share of the corpus's uses of that terminology, and the share of the branch's concepts that
    the corpus reaches.
  extract: largest_branches
  absent: *unused
  columns: {terminology, branch, corpus_share, terminology_share}

audit:
  title: Candidates for review
  about: These are no verdicts, as the corpus's guidelines may call for them. The entity scope does not apply.
  extract: audit_summary
  columns: {kind, candidates, per_1000_annotations}

findings:
  title: Problems found while reading
  about: An error is a contradiction or a lost part. A warning is a doubt or a repair.
  extract: corpus_finding_counts
  empty: Reading the files found no problem.
  columns: {problem, severity, findings}

checksum:
  title: Source
  about: The SHA-256 of the one file or, for several, of their own checksums, sorted, one on each line.
  extract: corpus_inputs
  columns: {files: {title: Files, format: count}, bytes, sha256}
