# How a field is shown, wherever it appears: its title, format and definition, why it may be n/a (`missing`)
# or what to show instead (`blank`), and `names` for its values. A panel can override any of these.

bundle: {title: Corpus, format: name}
corpus: {title: Corpus, format: name}
pair:
  title: Pair
  format: name
  definition: The split that is trained on, then the split that is tested on.
left_bundle: {title: Has a match in, format: name}
right_bundle: {title: Documents of, format: name}
other_corpus: {title: With a match in, format: name, names: {'*/*': any other split}}
test_bundle: {title: To test on, format: name}
left_document_id: {title: Its match, format: code}
document_id: {title: Document, format: code, blank: ''}
pile: {title: Pile, format: name}
file: {title: File, format: path, blank: ''}
line: {title: Line, format: plain, blank: ''}
kind: {title: Kind, format: name}
problem: {title: Kind, format: name}
severity:
  title: Severity
  definition: >-
    error: a contradiction or a lost part. warning: a doubt or a repair.
    info: a choice that was made.
findings: {title: Findings, format: count}
input_name: {title: Input, format: name}
input_kind: {title: Kind of input}
bytes: {title: Bytes, format: count}
sha256: {title: SHA-256, format: code}

document_type: {title: Document type, format: aside, blank: not stated}
documents:
  title: Documents
  format: count
  definition: Units as the files give them, with or without an annotation in scope.
passages: {title: Passages, format: count, definition: 'Parts of documents, such as a title or a paragraph.'}
sentences:
  title: Sentences
  format: count
  missing: the files do not mark sentences.
tokens:
  title: Tokens
  format: count
  definition: Runs of letters and digits in the text. A title counts once.
label: {title: Label}
labels: {title: Labels, format: count, definition: Distinct labels in scope.}
label_entropy:
  title: Label entropy
  format: decimal
  definition: The entropy of the labels' shares, in bits. One label gives 0.
  missing: &no_annotations there is no annotation in this scope.
annotations: {title: Annotations, format: count, definition: Labelled spans in scope.}
mention: {title: Mention, format: phrase}
mention_string: {title: String, format: phrase}
link: {title: Link, format: code, definition: All that an annotation points to.}
mentions:
  title: Distinct mentions
  format: count
  definition: Distinct texts of annotations, letter case kept.
identifiers:
  title: Distinct identifiers
  format: count
  definition: Distinct identifiers that annotations link to. Under the paper convention, NIL is one of them.
  missing: &no_links no annotation in this scope is linked to a concept.
identifier_resources:
  title: Linked to
  format: aside
  definition: The prefixes of the identifiers.
  missing: *no_links
annotations_per_document:
  title: Annotations per doc.
  format: decimal
  definition: The mean number of annotations in a document.
  missing: &no_documents there are no documents.
mentions_per_document:
  title: Mentions per doc.
  format: decimal
  definition: The mean number of distinct mentions in a document.
  missing: *no_documents
identifiers_per_document:
  title: Identifiers per doc.
  format: decimal
  definition: The mean number of distinct identifiers in a document.
  missing: *no_links
ambiguity:
  title: Ambiguity
  format: ratio
  definition: >-
    The mean number of senses, or (label, link) pairs, of a distinct mention. Without links it counts labels.
  missing: *no_annotations
variation:
  title: Variation
  format: ratio
  definition: The mean number of distinct mentions of a (label, link) pair.
  missing: *no_links
senses: {title: Senses, format: count, definition: 'The distinct (label, link) pairs of the mention.'}
share: {title: Share, format: percent}
uses: {title: Uses, format: count, definition: 'How often annotations link to the identifiers.'}
facet: {title: By, names: {resource: resource, match_type: match type, join_kind: join kind}}
facet_value: {title: Value}

measure:
  title: Measure
  names:
    annotations_per_document: Annotations per document
    annotations_per_1000_tokens: Annotations per 1,000 tokens
    mentions_per_document: Distinct mentions per document
    identifiers_per_document: Distinct identifiers per document
    mention_length: Characters per mention
    identifier_redundancy: Uses per identifier
    ambiguity: Senses per mention
    variation: Mentions per link

level:
  title: Level
  format: name
  names: {token: All tokens, mention_token: Mention tokens, mention: Mentions, identifier: Identifiers}
  definition: >-
    What is compared: all tokens of the text (the same in every scope), the tokens inside mentions, whole
    mentions with their letter case, or identifiers.
left_size: {title: Left, format: count, definition: Distinct items on the left.}
right_size: {title: Right, format: count, definition: Distinct items on the right.}
shared: {title: Shared, format: count, definition: Distinct items on both sides.}
jaccard:
  title: Jaccard index
  format: percent
  definition: Shared items, as a share of the items on either side.
  missing: &nothing a side has no links, or there is nothing to compare in this scope.
containment:
  title: Containment
  format: percent
  definition: Shared items, as a share of the items on the right. NIL never counts.
  missing: *nothing
seen_rate:
  title: Seen rate
  format: percent
  definition: The share of the right side's occurrences whose item is on the left. NIL never counts.
  missing: *nothing
is_seen: {title: In training, names: {true: Seen, false: Unseen}}
stratum:
  title: Stratum
  format: name
  names: {memorized: Memorized, synonym: Synonym, new_concept: New concept, unseen: Unseen (no links)}
  definition: >-
    Memorized: the mention's string is on the left, letter case and ASCII punctuation aside. Synonym: it is
    not, but one of its concepts is. New concept: neither. Without links, a string is memorized or unseen.
    Parts of composite mentions never count.

year_coverage: {title: Year known, format: percent, definition: The share of the documents whose year is known.}
first_year: {title: First year, format: plain, missing: &no_years 'too little is known: under a tenth of the documents have a year.'}
median_year: {title: Median year, format: plain, missing: *no_years}
last_year: {title: Last year, format: plain, missing: *no_years}
journal_coverage:
  title: Journal known
  format: percent
  definition: The share of the documents whose journal is known.
journals:
  title: Journals
  format: count
  definition: Distinct journals, with their spellings merged.
  missing: &no_journals 'too little is known: under a tenth of the documents have a journal.'
is_known: {title: Journal, names: {true: known, false: unknown}}
top5_share:
  title: Top five
  format: percent
  definition: The five largest journals' share of the documents whose journal is known.
  missing: *no_journals
topic:
  title: Topic
  format: name
  definition: A group of MeSH headings, chosen by corpusdx unless the project defines its own.

terminology: {title: Terminology, format: name}
release: {title: Release}
category:
  title: Category
  names:
    all: All branches
    A: A Anatomy
    B: B Organisms
    C: C Diseases
    D: D Chemicals and drugs
    E: E Techniques and equipment
    F: F Psychiatry and psychology
    G: G Phenomena and processes
    H: H Disciplines and occupations
    I: I Society and education
    J: J Technology and agriculture
    K: K Humanities
    L: L Information science
    M: M Named groups
    N: N Health care
    V: V Publication characteristics
    Z: Z Places
branch: {title: Branch, format: phrase}
corpus_share:
  title: Share of the corpus
  format: percent
  definition: >-
    The branch's weight over every use of an identifier, as a share of all uses of the terminology's
    identifiers, unresolved ones included. A concept's weight of 1 is spread over its branches.
terminology_share:
  title: Share of the branch
  format: percent
  definition: The part of the branch's total weight that comes from concepts which the corpus uses.
  missing: the branch has no concept.
concepts: {title: Concepts, format: count, definition: Distinct live concepts that are used.}
name: {title: Name, format: phrase, blank: ''}
identifier: {title: Identifier, format: code}
status:
  title: Status
  names: {current: Current, alternative: Merged, replaced: Replaced, obsolete: Obsolete, unknown: Unknown}
  definition: >-
    Merged: an alternative identifier of a live concept. Replaced: obsolete, with a live successor.
    Obsolete: without one. Unknown: not in this release.
is_unresolved: {title: Outcome, names: {true: Obsolete or unknown, false: Merged or replaced}}
is_untested:
  title: Gap in the test
  names: {true: In train only, false: None}
  definition: Whether the training split of the corpus's headline pair uses the branch, and its test split does not.
unplaced_share:
  title: In no branch
  format: percent
  definition: Uses that resolve, but reach no anchor or lie outside the scope's MeSH category.
unresolved_share:
  title: Unresolved
  format: percent
  definition: Uses that are unknown, or obsolete without a successor.
mean_depth:
  title: Mean depth
  format: decimal
  definition: The mean over uses. A root has depth 1, and any other concept one more than its shallowest parent.
  missing: no concept that is used has a depth.

reason:
  title: Reason
  format: name
  names: {same_id: Same id, same_text: Same text, near_duplicate: Near-duplicate, same_article: Same article}
  definition: The first that holds of same id, same text, near-duplicate text, and parts of one article.
match_kind:
  title: Kind of match
  names: {same: Same id or text, near_duplicate: Near-duplicate, same_article: Same article, sentence: Sentence}
similarity:
  title: Similarity
  format: ratio
  definition: The exact Jaccard index of the two texts' sets of word 5-grams.
same_id: {title: Same id, format: count, definition: 'One document or article id, whatever the text.'}
same_text: {title: Same text, format: count, definition: 'The same text under another id, white space aside.'}
near_duplicate:
  title: Near-duplicate
  format: count
  definition: The Jaccard index of the texts' token 5-grams reaches the threshold, by default 0.3.
same_article: {title: Same article, format: count, definition: 'Parts of one article, such as its captions.'}

candidates:
  title: Candidates
  format: count
  definition: Annotations or bare strings that look odd. They are for review, and are no verdicts.
  missing: &not_checked the check needs links, or their terminology loaded. A category needs links to MeSH.
per_1000_annotations:
  title: Per 1,000 annotations
  format: decimal
  definition: Candidates for 1,000 annotations, parts of composite mentions aside.
  missing: *not_checked

system: {title: System, format: name}
run_key: {title: Run, format: name}
board: {title: Scored on, format: name}
scored_by:
  title: Measure
  names: {span: Exact spans, overlap: Overlapping spans, string: Strings, span_link: Spans and links, document_concept: Concepts of a document}
slice_kind: {title: By, names: {stratum: novelty stratum}}
predicted_label: {title: Predicted label}
outcome:
  title: Outcome
  format: name
  names: {missed: Missed, spurious: Spurious, wrong_boundary: Wrong boundary, wrong_label: Wrong label, wrong_link: Wrong link}
precision_mean: {title: Precision, format: percent, missing: &only_recall 'only recall is defined here, or there is nothing to count.'}
recall_mean: {title: Recall, format: percent, missing: the gold has no such item.}
f1_mean: {title: F1, format: percent, missing: *only_recall}
