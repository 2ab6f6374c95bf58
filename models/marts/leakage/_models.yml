models:
  - name: shared_documents
    description: >-
      One row per pair of documents that share something, in both orders: inside a split, across splits and
      across corpora. It is a view, and n copies of a text give n(n-1) rows; to count documents, use
      `leaked_documents`.
    columns:
      - name: left_bundle
        data_type: varchar
        description: The left document's split, as `corpus/split`.
      - name: left_corpus
        data_type: varchar
        description: Its corpus.
      - name: left_split
        data_type: varchar
        description: Its split.
      - name: left_document_key
        data_type: bigint
        description: Its key.
      - name: left_document_id
        data_type: varchar
        description: Its id.
      - name: right_bundle
        data_type: varchar
        description: The right document's split, as `corpus/split`.
      - name: right_corpus
        data_type: varchar
        description: Its corpus.
      - name: right_split
        data_type: varchar
        description: Its split.
      - name: right_document_key
        data_type: bigint
        description: Its key.
      - name: right_document_id
        data_type: varchar
        description: Its id.
      - name: reason
        data_type: varchar
        description: >-
          The first that holds of `same_id` (one document or article id, whatever the text), `same_text`
          (white space aside), `near_duplicate` (a similarity at or above the threshold) and `same_article`
          (parts of one article).
      - name: similarity
        data_type: double
        description: >-
          The exact Jaccard index of the two texts' sets of word 5-grams. A text of under five words has 1
          with the same words, else 0.
      - name: is_sentence
        data_type: boolean
        description: Whether either of the two is a sentence that stands for a document.
      - name: convention
        data_type: varchar
        description: The convention in force, `paper` or `strict`.

  - name: leaked_documents
    description: >-
      One row per document and split in which it has a match, its own split included, with the strongest
      such match: one of the first reason that holds, and of several near-duplicates the most similar.
    data_tests:
      - grain: {arguments: {columns: [left_bundle, document_key]}}
      - shares: {arguments: {columns: [similarity]}}
    columns:
      - name: left_bundle
        data_type: varchar
        description: The split that holds the match, as `corpus/split`.
      - name: left_corpus
        data_type: varchar
        description: The match's corpus.
      - name: left_split
        data_type: varchar
        description: The match's split.
      - name: left_document_key
        data_type: bigint
        description: The match's key.
      - name: left_document_id
        data_type: varchar
        description: The match's id.
      - name: right_bundle
        data_type: varchar
        description: The document's own split, as `corpus/split`.
      - name: corpus
        data_type: varchar
        description: The document's corpus.
      - name: split
        data_type: varchar
        description: Its split.
      - name: document_key
        data_type: bigint
        description: Its key.
      - name: document_id
        data_type: varchar
        description: Its id.
      - name: pmid
        data_type: varchar
        description: Its article's PMID, where an id or the metadata proves it.
      - name: reason
        data_type: varchar
        description: >-
          The first that holds of `same_id` (one document or article id, whatever the text), `same_text`
          (white space aside), `near_duplicate` (a similarity at or above the threshold) and `same_article`
          (parts of one article).
      - name: similarity
        data_type: double
        description: >-
          The exact Jaccard index of the two texts' sets of word 5-grams. A text of under five words has 1
          with the same words, else 0.
      - name: is_sentence
        data_type: boolean
        description: Whether either of the two is a sentence that stands for a document.
      - name: convention
        data_type: varchar
        description: The convention in force, `paper` or `strict`.

  - name: contained_documents
    description: >-
      One row per pile of training text and document of a test split that `check --trained-on-text` has sought
      in it.
    data_tests:
      - grain: {arguments: {columns: [pile, document_key]}}
    columns:
      - name: pile
        data_type: varchar
        description: The pile's name.
      - name: bundle
        data_type: varchar
        description: The document's split, as `corpus/split`.
      - name: corpus
        data_type: varchar
        description: Its corpus.
      - name: split
        data_type: varchar
        description: Its split.
      - name: document_key
        data_type: bigint
        description: Its key.
      - name: document_id
        data_type: varchar
        description: Its id.
      - name: grams
        data_type: bigint
        description: Its distinct word 8-grams; 0 for a text of under eight words.
      - name: shared_grams
        data_type: bigint
        description: How many of them one text of the pile has, for the text that has most.
      - name: share
        data_type: double
        description: '`shared_grams` over `grams`; NULL without grams.'
      - name: file
        data_type: varchar
        description: The file of that text; NULL if nothing is shared.
      - name: record
        data_type: varchar
        description: That text's id, or else the number of its line or row.
      - name: is_contained
        data_type: boolean
        description: Whether the share is 0.7 or more; NULL if the document is new or changed since the scan.
      - name: is_in_any_pile
        data_type: boolean
        description: Whether any pile contains it; NULL if none does, but one was not scanned for it.
      - name: convention
        data_type: varchar
        description: '`paper` or `strict`.'

  - name: leakage_matrix
    description: >-
      One row per ordered pair of splits of the warehouse: how many documents of the right one have a match
      in the left one. A split against itself counts the documents that match another of its own.
    data_tests:
      - grain: {arguments: {columns: [left_bundle, right_bundle]}}
      - shares: {arguments: {columns: [share]}}
    columns:
      - name: left_bundle
        data_type: varchar
        description: The split that is trained on.
      - name: left_corpus
        data_type: varchar
        description: Its corpus.
      - name: right_bundle
        data_type: varchar
        description: The split that is tested on.
      - name: right_corpus
        data_type: varchar
        description: Its corpus.
      - name: documents
        data_type: bigint
        description: Documents of the right split.
      - name: shared
        data_type: bigint
        description: Those with a match in the left split; the sum of the four reasons.
      - name: share
        data_type: double
        description: Their share of the right split's documents; NULL if it is empty.
      - name: same_id
        data_type: bigint
        description: Those whose strongest match has the same id.
      - name: same_text
        data_type: bigint
        description: Those whose strongest match has the same text under another id.
      - name: near_duplicate
        data_type: bigint
        description: Those whose strongest match is a near-duplicate.
      - name: same_article
        data_type: bigint
        description: Those whose strongest match is another part of their article.
      - name: convention
        data_type: varchar
        description: The convention in force, `paper` or `strict`.

  - name: document_identities
    description: One row per document, with what its ids prove.
    columns:
      - name: document_key
        data_type: bigint
        description: The document's key, unique in the warehouse.
      - name: pmid
        data_type: varchar
        description: Its article's PMID, from its own ids, another document's or the metadata.
      - name: doubtful_pmid
        data_type: varchar
        description: Its id, if that is a number which may be a PMID or only a row number.
      - name: is_restart
        data_type: boolean
        description: Whether its ids count from the start again in another split, so that they identify nothing.

  - name: exclusion_list
    description: >-
      One row per split whose role is not `train`, and document of another split that must be left out of training
      before testing on it.
    columns:
      - name: test_bundle
        data_type: varchar
        description: The split that is tested on.
      - name: bundle
        data_type: varchar
        description: The split of the document to leave out.
      - name: corpus
        data_type: varchar
        description: The document's corpus.
      - name: split
        data_type: varchar
        description: Its split.
      - name: document_key
        data_type: bigint
        description: Its key.
      - name: document_id
        data_type: varchar
        description: Its id.
      - name: pmid
        data_type: varchar
        description: Its article's PMID, where an id or the metadata proves it.
      - name: reason
        data_type: varchar
        description: >-
          The first that holds of `same_id` (one document or article id, whatever the text), `same_text`
          (white space aside), `near_duplicate` (a similarity at or above the threshold) and `same_article`
          (parts of one article).
      - name: similarity
        data_type: double
        description: >-
          The exact Jaccard index of the two texts' sets of word 5-grams. A text of under five words has 1
          with the same words, else 0.
      - name: test_document_id
        data_type: varchar
        description: The id of its strongest match in the split that is tested on.
      - name: convention
        data_type: varchar
        description: The convention in force, `paper` or `strict`.

  - name: duplicate_edges
    description: >-
      One row per edge between two documents of a corpus. Documents that edges connect belong in one split.
      Every pair of `shared_documents` within a corpus is connected, but n copies of a text take only n-1
      edges, and many texts from one template about as few.
    columns:
      - name: corpus
        data_type: varchar
        description: The corpus of both documents.
      - name: left_document_key
        data_type: bigint
        description: The lower of their keys.
      - name: right_document_key
        data_type: bigint
        description: The higher of their keys.
      - name: reason
        data_type: varchar
        description: >-
          What the edge was drawn for: `same_id`, `same_text`, `near_duplicate` or `same_article`. The pair
          can have a stronger reason too, which `shared_documents` gives.

unit_tests:
  - name: leakage_matrix_counts_documents_of_the_right_split
    model: leakage_matrix
    given:
      - input: ref('bundles')
        rows:
          - {bundle: a/train, kind: split, corpus: a, split: train}
          - {bundle: a/test, kind: split, corpus: a, split: test}
      - input: ref('int_documents')
        rows:
          - {corpus: a, split: train}
          - {corpus: a, split: test}
          - {corpus: a, split: test}
      - input: ref('leaked_documents')
        rows:
          - {left_bundle: a/train, right_bundle: a/test, reason: same_text}
          - {left_bundle: a/test, right_bundle: a/train, reason: same_text}
      - {input: ref('stg_convention'), format: sql, rows: select 'paper' as value}
    expect:
      rows:
        - {left_bundle: a/train, right_bundle: a/train, same_text: 0, share: 0}
        - {left_bundle: a/train, right_bundle: a/test, same_text: 1, share: 0.5}
        - {left_bundle: a/test, right_bundle: a/train, same_text: 1, share: 1}
        - {left_bundle: a/test, right_bundle: a/test, same_text: 0, share: 0}
