title: Audit
question: Which annotations deserve a second look?
about: >-
  Candidates for review, not verdicts: a corpus's guidelines may call for any of them. The entity scope does
  not apply.

panels:
  audit:
    title: Candidates for 1,000 annotations
    about: A high rate may point to a convention of the corpus as much as to mistakes.
    extract: audit_summary
    pivot: corpus
    columns: {kind, per_1000_annotations: {behind: candidates}}

  audit-kinds:
    title: What each kind means
    about: With its count in one corpus.
    extract: audit_summary
    choose: [corpus]
    columns:
      kind:
      description: {title: Meaning, format: words}
      candidates: {behind: candidates}
      documents:
        definition: Documents with such a candidate.
        missing: the check needs links, or their terminology loaded. A category needs links to MeSH.
      not_checked:
        title: Not checked
        blank: ''
        names: {no_links: No links, no_terminology: 'No fitting terminology: run corpusdx ingest terminology NAME'}

  candidates:
    title: The candidates
    about: In the order in which to look at them. A document's id opens it, with its annotations.
    extract: audit_candidates
    choose: [corpus]
    narrow: [kind]
    absent: the audit has no candidate.
    columns:
      rank: {title: Rank, format: count, definition: The place among all the corpus's candidates.}
      document_id: {opens: annotations}
      kind: {format: aside}
      context: {title: Context, format: context, blank: ''}
      detail: {title: What was seen, format: words, blank: ''}
      fix:
        title: Suggested fix
        format: aside
        definition: What to do, then the label, link or offsets that it gives. corpusdx review writes them as a sheet.
      label: {format: aside}
      link: {blank: ''}
      name: {title: Concept, format: aside, definition: The names of the link's concepts in the loaded terminologies.}
      file:
      line:

  finding-counts:
    title: Problems found while reading
    about: Nothing is dropped or repaired without a finding. This lists every input, whatever is selected.
    extract: finding_counts
    empty: Reading the inputs found no problem.
    columns: {input_name, problem, severity, findings: {behind: findings}}

  findings:
    title: The findings
    about: Errors first, each with its place in the files.
    extract: findings
    optional: true
    choose: [input_name]
    narrow: [input_kind, severity, problem]
    columns: {severity, problem, message: {title: Message, format: words}, document_id, file, line}
