title: Metadata
question: Which literature does the corpus stand for?
about: >-
  Years, journals and topics, counted in documents: ten captions of one article count ten times. The entity
  scope does not apply.

panels:
  metadata:
    title: Years and journals
    about: Each figure rests only on the documents for which it is known.
    extract: metadata_summary
    absent: there are no documents.
    columns:
      bundle:
      documents:
      year_coverage: {behind: metadata-gaps}
      first_year:
      median_year:
      last_year:
      journal_coverage: {behind: metadata-gaps}
      journals: {behind: journals, picks: {is_known: true}}
      top5_share: {behind: journals}

  years:
    title: Years of publication
    about: Each year's share of all documents. Those of unknown year are in the table.
    extract: years
    narrow: [bundle]
    absent: 'too little is known: under a tenth of the documents have a year. Run: corpusdx ingest metadata --fetch'
    columns:
      bundle:
      year_coverage:
      year: {title: Year, format: plain, blank: unknown}
      documents:
      share: {title: Documents (%)}
    chart: {kind: histograms, each: bundle, x: year, y: share, known: year_coverage}

  journals:
    title: The largest journals
    about: Spellings of one journal are merged.
    extract: journals
    choose: [bundle]
    narrow: [is_known]
    absent: 'too little is known: under a tenth of the documents have a journal. Run: corpusdx ingest metadata --fetch'
    columns: {journal: {title: Journal, format: phrase, blank: unknown}, documents, share}

  article-topics:
    title: Topics of the articles
    about: >-
      Each document has a weight of 1, spread over its MeSH headings' topics. What they do not place goes to
      the journal's topics, and then to Unknown.
    extract: article_topics
    source: sources
    pivot: bundle
    absent: &no_topics >-
      no topic is known. Topics need MeSH and each record's headings. Run: corpusdx ingest terminology mesh,
      and corpusdx ingest metadata --fetch
    columns:
      topic:
      share: {definition: The topic's mean weight over all documents., behind: topic-headings}

  journal-topics:
    title: Topics of the journals
    about: The same for the journals in which the documents appeared.
    extract: journal_topics
    source: sources
    pivot: bundle
    absent: *no_topics
    columns: {topic, share: {definition: The topic's mean weight over all documents.}}

  topic-headings:
    title: The headings behind a topic
    about: The articles' own MeSH headings that give the topic most weight.
    extract: topic_headings
    choose: [bundle, topic]
    absent: 'no article''s MeSH headings are known. Run: corpusdx ingest metadata --fetch'
    columns:
      heading: {title: Heading, format: phrase, blank: ''}
      documents: {definition: The documents that have the heading.}
      share: {definition: The share of the corpus's weight that goes from this heading to the topic.}

  metadata-gaps:
    title: What is missing, and how to add it
    about: The share of the documents for which each thing is known.
    extract: metadata_gaps
    choose: [bundle]
    absent: there are no documents.
    columns:
      facet:
        title: Metadata
        format: name
        names:
          article_id: Article id
          year: Year
          journal: Journal
          headings: MeSH headings
          topic: Article topic
          journal_topic: Journal topic
      coverage: {title: Known, format: percent}
      remedy: {title: To add the rest, format: words, blank: ''}
