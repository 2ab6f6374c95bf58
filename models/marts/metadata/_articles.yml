models:
  - name: articles
    description: One row per article with a PMID that any metadata is loaded for, in a corpus or not.
    data_tests:
      - grain: {arguments: {columns: [pmid]}}
    columns:
      - name: pmid
        data_type: varchar
        description: The article's PubMed id.
      - name: pmcid
        data_type: varchar
        description: Its PubMed Central id.
      - name: doi
        data_type: varchar
        description: Its DOI, in lower case.
      - name: title
        data_type: varchar
        description: Its title, without markup.
      - &year
        name: year
        data_type: integer
        description: The year of publication; NULL if unknown.
      - &year_source
        name: year_source
        data_type: varchar
        description: >-
          Where the year is from: `table`, `pubmed`, `jats` or `corpus`.
      - &journal_id
        name: journal_id
        data_type: varchar
        description: >-
          What all spellings of the journal share, such as `NLM:0404520`, `ISSN:1471-2156` or `name:brain`;
          NULL if unknown.
      - &journal
        name: journal
        data_type: varchar
        description: The journal's name; NULL if unknown.
      - &journal_source
        name: journal_source
        data_type: varchar
        description: >-
          Where the journal is from: `table`, `pubmed`, `jats` or `corpus`.
      - &heading_source
        name: heading_source
        data_type: varchar
        description: >-
          Where the MeSH headings are from: `table` or `pubmed`; NULL if there are none.

  - name: document_metadata
    description: One row per document, with its article, year and journal.
    data_tests:
      - grain: {arguments: {columns: [document_key]}}
    columns:
      - name: document_key
        data_type: bigint
        description: The document's key.
      - name: corpus
        data_type: varchar
        description: The corpus.
      - name: split
        data_type: varchar
        description: The split.
      - name: document_id
        data_type: varchar
        description: The document's id in its file.
      - name: pmid
        data_type: varchar
        description: The article's PubMed id; NULL if unknown.
      - name: pmid_source
        data_type: varchar
        description: >-
          `corpus` if the corpus gives the PMID; `linked` if it was found through another id.
      - *year
      - *year_source
      - *journal_id
      - *journal
      - *journal_source
      - *heading_source

  - name: year_distribution
    description: One row per bundle and year, and one with a NULL year for the documents without.
    data_tests:
      - grain: {arguments: {columns: [bundle, year]}}
      - shares: {arguments: {columns: [share, known_share]}}
    columns:
      - &bundle
        name: bundle
        data_type: varchar
        description: The bundle.
      - *year
      - &documents
        name: documents
        data_type: bigint
        description: Its documents in the bundle.
      - &share
        name: share
        data_type: double
        description: Their share of all the bundle's documents.
      - name: known_share
        data_type: double
        description: Their share of the documents whose year is known; NULL in the row of the others.
      - &convention
        name: convention
        data_type: varchar
        description: The convention in force.

  - name: year_summary
    description: One row per bundle that has documents, with the range and median of their years.
    data_tests:
      - grain: {arguments: {columns: [bundle]}}
      - shares: {arguments: {columns: [coverage]}}
    columns:
      - *bundle
      - name: documents
        data_type: bigint
        description: The bundle's documents.
      - name: known_documents
        data_type: bigint
        description: Those whose year is known.
      - &coverage
        name: coverage
        data_type: double
        description: Their share of the documents. The figures rest on them.
      - name: first_year
        data_type: integer
        description: The earliest year.
      - name: median_year
        data_type: double
        description: The median of the documents' years.
      - name: last_year
        data_type: integer
        description: The latest year.
      - *convention

  - name: journal_distribution
    description: One row per bundle and journal, and one with a NULL journal for the documents without.
    data_tests:
      - grain: {arguments: {columns: [bundle, journal_id]}}
      - shares: {arguments: {columns: [share, known_share]}}
    columns:
      - *bundle
      - *journal_id
      - *journal
      - name: journal_rank
        data_type: bigint
        description: 1 for the journal with most documents; ties go by name.
      - *documents
      - *share
      - name: known_share
        data_type: double
        description: Their share of the documents whose journal is known; NULL in the row of the others.
      - *convention

  - name: journal_summary
    description: One row per bundle that has documents, with the number and concentration of their journals.
    data_tests:
      - grain: {arguments: {columns: [bundle]}}
      - shares: {arguments: {columns: [coverage, largest_share, top5_share]}}
    columns:
      - *bundle
      - name: documents
        data_type: bigint
        description: The bundle's documents.
      - name: known_documents
        data_type: bigint
        description: Those whose journal is known.
      - *coverage
      - name: journals
        data_type: bigint
        description: The distinct journals; NULL if none is known.
      - name: largest_journal
        data_type: varchar
        description: The journal with most documents.
      - name: largest_share
        data_type: double
        description: Its share of the documents whose journal is known.
      - name: top5_share
        data_type: double
        description: The share of the five largest journals among the documents whose journal is known.
      - *convention

  - name: metadata_coverage
    description: >-
      One row per bundle that has documents and facet of metadata, with how much of the bundle it is known
      for.
    data_tests:
      - grain: {arguments: {columns: [bundle, facet]}}
      - shares: {arguments: {columns: [coverage]}}
    columns:
      - *bundle
      - name: facet
        data_type: varchar
        description: >-
          `article_id` (a PMID, PMCID or DOI), `year`, `journal`, `headings`, `topic` or `journal_topic`.
      - name: documents
        data_type: bigint
        description: The bundle's documents.
      - name: coverage
        data_type: double
        description: >-
          The share of the documents that have it; for the topics, the share of the weight that finds one.
      - name: remedy
        data_type: varchar
        description: What adds the rest, with the command; NULL if nothing is missing.
      - *convention
