title: Leakage
question: Do documents turn up where they should not?
about: >-
  A test document that also stands in a training split, of its own corpus or of another, inflates a score.
  The entity scope does not apply.

panels:
  leakage:
    title: Shared documents, split by split
    about: >-
      Each cell counts the documents of its row's split that have a match in its column's. Against itself, a
      split counts those that match another of its own. Splits that share nothing are not drawn. A cell
      opens its documents.
    extract: leakage_matrix
    empty: No document has a match in any split.
    columns:
      right_bundle:
      left_bundle:
      shared: {definition: Documents with a match., behind: shared-documents}
      documents: {title: Of, definition: All documents of the split.}
      share: {title: Share of the row's documents}
      same_id:
      same_text:
      near_duplicate:
      same_article:
    chart: {kind: matrix, y: right_bundle, x: left_bundle, count: shared, share: share}

  leak-totals:
    title: Leaked documents in all
    about: Each document counts once, in however many other splits it has a match.
    extract: leak_totals
    empty: &none No document has a match in another split.
    columns:
      right_bundle:
      other_corpus:
      leaked: {title: Leaked, format: count, definition: Documents with a match., behind: leaked-documents}
      documents: {title: Of, definition: All documents of the split.}
      share:

  leaked-documents:
    title: The leaked documents of a split
    about: Each once, with its most similar match. A document's id opens both texts.
    extract: leaked_once
    choose: [right_bundle, other_corpus]
    empty: *none
    columns:
      document_id: {opens: pair}
      left_bundle: {title: Best match in}
      left_document_id:
      reason:
      similarity:

  shared-documents:
    title: The shared documents
    about: Those of one cell of the matrix, each with its strongest match. A document's id opens both texts.
    extract: leaked_documents
    choose: [right_bundle, left_bundle]
    narrow: [match_kind]
    empty: No document has a match in any split.
    columns: {document_id: {opens: pair}, left_document_id, reason, similarity}

  exclusions:
    title: What to leave out of training
    about: The documents of other splits that match one of the split tested on. CSV saves the exclusion list.
    extract: exclusions
    choose: [test_bundle]
    empty: No split that can be tested on has a match in another.
    columns:
      document_id:
      bundle: {title: Of}
      test_document_id: {title: Its match, format: code}
      reason:
      similarity:

  piles:
    title: Test documents inside training text
    about: >-
      A pile of text contains a document if one of its texts has 70% or more of the document's word 8-grams.
    extract: pile_totals
    empty: No pile of training text was scanned. corpusdx check --trained-on-text PATH scans one.
    columns:
      pile:
      test_bundle:
      contained: {title: Contained, format: count, behind: contained-documents}
      documents: {title: Of, definition: All documents of the split.}
      share:
      not_sought:
        title: Not looked for
        format: count
        definition: Documents of under eight words, and those that have changed since the scan.

  contained-documents:
    title: The contained documents
    about: Each with the text of the pile that has most of it. A document's id opens it.
    extract: contained_documents
    choose: [pile, test_bundle]
    empty: No scanned pile contains a test document.
    columns:
      document_id: {opens: annotations}
      share: {title: Share found, definition: Of the document's distinct word 8-grams.}
      file:
      record: {title: Record, format: code, definition: 'The id of the text, or its line or row.'}
