# What can be said about a corpus, worst first. Each row of `extract` that fits `where` gives one sentence,
# which leads to `panel` with the choices in `picks`, and adds the bundle in `shows` to the selection.

same_documents:
  severity: error
  extract: leaks_between_splits
  where: {kind: same}
  text: '{leaked:count} of {documents:count} {split} documents ({share:percent}) {leaked:is|are} also in {left_split}.'
  panel: shared-documents
  picks: &splits [right_bundle, left_bundle]

errors:
  severity: error
  extract: finding_totals
  where: {severity: error}
  text: 'In {findings:count} {findings:place|places} the files contradict themselves or could not be read.'
  panel: findings
  picks: [input_name]

documents_in_other_corpora:
  severity: warning
  extract: leaks_between_corpora
  text: >-
    {leaked:count} of {documents:count} {split} documents ({share:percent}) {leaked:has|have} a match in
    {other_corpus}.
  panel: shared-documents
  picks: *splits

tokens_are_not_words:
  severity: warning
  extract: corpus_finding_counts
  where: {problem: tokens are not words}
  text: >-
    In {findings:count} {findings:split|splits} the paper's tokens are not the words of the text. For figures on
    words, use the strict convention.
  panel: findings

near_duplicates:
  severity: warning
  extract: leaks_between_splits
  where: {kind: near_duplicate}
  text: >-
    {leaked:count} of {documents:count} {split} documents ({share:percent}) {leaked:has|have} a near-duplicate
    in {left_split}.
  panel: shared-documents
  picks: *splits

same_articles:
  severity: warning
  extract: leaks_between_splits
  where: {kind: same_article}
  text: >-
    {leaked:count} of {documents:count} {split} documents ({share:percent}) {leaked:comes|come} from an article
    that is also in {left_split}.
  panel: shared-documents
  picks: *splits

same_sentences:
  severity: warning
  extract: leaks_between_splits
  where: {kind: sentence}
  text: >-
    {leaked:count} of {documents:count} {split} sentences ({share:percent}) {leaked:has|have} a match in
    {left_split}.
  panel: shared-documents
  picks: *splits

no_annotations:
  extract: empty_scopes
  text: It has no annotation in this scope.
  panel: scopes

memorized:
  extract: memorized
  text: >-
    {annotations:count} of {total:count} {right_split} mentions ({share:percent}) {annotations:is|are} memorized:
    {annotations:it occurs|they occur} in {left_split}, letter case and punctuation aside.
  panel: novel-strings
  picks: [pair, stratum]

seen_identifiers:
  extract: seen_identifiers
  text: >-
    {seen:count} of {occurrences:count} {right_split} identifiers ({seen_rate:percent}) {seen:occurs|occur} in
    {left_split}, counting every use.
  panel: seen-rate

unresolved_identifiers:
  extract: unresolved_totals
  text: >-
    {unresolved:count} of {total:count} uses of {terminology} identifiers ({share:percent}) {unresolved:is|are} obsolete or
    unknown in release {release}.
  panel: outdated-identifiers
  picks: [terminology]

common_strings:
  extract: common_strings
  text: Ten strings carry {top10_string_share:percent} of the {split} mentions.
  panel: evidence
  shows: bundle

reading_warnings:
  extract: finding_totals
  where: {severity: warning}
  text: Reading its files gave {findings:count} {findings:warning|warnings}.
  panel: findings
  picks: [input_name]

top_branch:
  extract: top_branches
  text: >-
    It uses {tested_branches:count} of the {branches:count} branches of {terminology} (release {release}), most of all
    {branch} ({corpus_share:percent} of its uses).
  panel: branches
  picks: [terminology]

ambiguous_mentions:
  extract: ambiguous_shares
  text: >-
    {ambiguous:count} of {mentions:count} distinct mentions ({share:percent}) {ambiguous:has|have} more than one
    sense.
  panel: ambiguous-mentions

years:
  extract: known_years
  text: >-
    Its documents date from {first_year:plain} to {last_year:plain} (the year is known for {coverage:percent} of
    them).
  panel: years

journals:
  extract: known_journals
  text: >-
    Its documents come from {journals:count} {journals:journal|journals} (the journal is known for {coverage:percent} of
    them).
  panel: journals
