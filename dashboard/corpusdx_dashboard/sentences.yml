# What can be said about a corpus, worst first. Each row of `extract` that fits `where` gives one sentence, and
# the field `worst` ranks those of one kind. A sentence leads to `panel`, with the row's values for the choices in
# `picks` and the fixed ones in `sets`. `counts` is the field that says how many rows, or things, it finds there.

same_documents:
  severity: error
  extract: leaks_between_splits
  where: {match_kind: same}
  text: '{leaked:count} of {documents:count} {split} documents ({share:percent}) {leaked:is|are} also in {left_split}.'
  counts: leaked
  worst: share
  panel: shared-documents
  picks: &splits [right_bundle, left_bundle, match_kind]

errors:
  severity: error
  extract: finding_totals
  where: {severity: error}
  text: 'In {findings:count} {findings:place|places} the files contradict themselves or could not be read.'
  counts: findings
  worst: findings
  panel: findings
  picks: [input_name, input_kind, severity]

documents_in_other_corpora:
  severity: warning
  extract: leak_totals
  where: {is_tested: true, is_other_corpus: true}
  text: >-
    {leaked:count} of {documents:count} {split} documents ({share:percent}) {leaked:has|have} a match in
    {other_corpus}.
  counts: leaked
  worst: share
  panel: leaked-documents
  picks: [right_bundle, other_corpus]

contained:
  severity: warning
  extract: pile_totals
  where: {has_any: true}
  text: >-
    {contained:count} of {documents:count} {split} documents ({share:percent}) {contained:is|are} inside the
    training text {pile}.
  counts: contained
  worst: share
  panel: contained-documents
  picks: [pile, test_bundle]

tokens_are_not_words:
  severity: warning
  extract: corpus_finding_counts
  where: {problem: tokens are not words}
  text: >-
    In {findings:count} {findings:split|splits} the paper's tokens are not the words of the text. For figures on
    words, use the strict convention.
  counts: findings
  panel: findings
  picks: [input_name, problem]

near_duplicates:
  severity: warning
  extract: leaks_between_splits
  where: {match_kind: near_duplicate}
  text: >-
    {leaked:count} of {documents:count} {split} documents ({share:percent}) {leaked:has|have} a near-duplicate
    in {left_split}.
  counts: leaked
  worst: share
  panel: shared-documents
  picks: *splits

same_articles:
  severity: warning
  extract: leaks_between_splits
  where: {match_kind: same_article}
  text: >-
    {leaked:count} of {documents:count} {split} documents ({share:percent}) {leaked:comes|come} from an article
    that is also in {left_split}.
  counts: leaked
  worst: share
  panel: shared-documents
  picks: *splits

same_sentences:
  severity: warning
  extract: leaks_between_splits
  where: {match_kind: sentence}
  text: >-
    {leaked:count} of {documents:count} {split} sentences ({share:percent}) {leaked:has|have} a match in
    {left_split}.
  counts: leaked
  worst: share
  panel: shared-documents
  picks: *splits

systems:
  extract: rankings
  text: '{systems:count} {systems:system is|systems are} scored on {board}. By F1 of exact spans: {ranking}.'
  counts: systems
  panel: leaderboard
  picks: [board, scored_by]

no_annotations:
  extract: empty_scopes
  text: It has no annotation in this scope.
  panel: scopes

memorized:
  extract: memorized
  text: >-
    {annotations:count} of {total:count} {right_split} mentions ({share:percent}) {annotations:is|are} memorized:
    {annotations:it occurs|they occur} in {left_split}, letter case and punctuation aside.
  counts: annotations
  worst: share
  panel: novel-strings
  picks: [pair, stratum]

seen_identifiers:
  extract: seen_identifiers
  text: >-
    {seen:count} of {occurrences:count} {right_split} identifiers ({seen_rate:percent}) {seen:occurs|occur} in
    {left_split}, counting every use.
  counts: seen
  worst: seen_rate
  panel: tested-identifiers
  sets: {is_seen: true}

untested_branches:
  extract: untested_totals
  text: >-
    {branches:count} {branches:branch|branches} of {terminology} that {left_split} uses {branches:is|are} missing from
    {right_split}.
  counts: branches
  worst: branches
  panel: used-branches
  picks: [terminology]
  sets: {is_untested: true}

audit_candidates:
  extract: audit_totals
  text: The audit has {candidates:count} {candidates:candidate|candidates} for a second look.
  counts: candidates
  panel: candidates

unresolved_identifiers:
  extract: unresolved_totals
  text: >-
    {unresolved:count} of {total:count} uses of {terminology} identifiers ({share:percent}) {unresolved:is|are} obsolete or
    unknown in release {release}.
  counts: unresolved
  worst: share
  panel: outdated-identifiers
  picks: [terminology]
  sets: {is_unresolved: true}

common_strings:
  extract: common_strings
  text: Ten strings carry {top10_string_share:percent} of the {split} mentions.
  counts: top
  panel: top-strings

reading_warnings:
  extract: finding_totals
  where: {severity: warning}
  text: Reading its files gave {findings:count} {findings:warning|warnings}.
  counts: findings
  worst: findings
  panel: findings
  picks: [input_name, input_kind, severity]

top_branch:
  extract: top_branches
  text: >-
    Its largest branch of {terminology} is {branch}, with {concepts:count} {concepts:concept|concepts} and
    {corpus_share:percent} of its uses.
  counts: concepts
  panel: branch-concepts
  picks: [terminology, category, branch]

used_branches:
  extract: top_branches
  text: It uses {tested_branches:count} of the {branches:count} branches of {terminology} (release {release}).
  counts: tested_branches
  panel: used-branches
  picks: [terminology]

ambiguous_mentions:
  extract: ambiguous_shares
  text: >-
    {ambiguous:count} of {mentions:count} distinct mentions ({share:percent}) {ambiguous:has|have} more than one
    sense.
  counts: ambiguous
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
  counts: journals
  panel: journals
  sets: {is_known: true}
