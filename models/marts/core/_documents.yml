models:
  - name: documents
    description: One row per document that the convention counts.
    data_tests:
      - grain: {arguments: {columns: [document_key]}}
    columns:
      - &document_key
        name: document_key
        data_type: bigint
        description: The document's key, unique in the warehouse.
      - &corpus
        name: corpus
        data_type: varchar
        description: The corpus.
      - &split
        name: split
        data_type: varchar
        description: The split; `all` in a corpus that has none.
      - &document_id
        name: document_id
        data_type: varchar
        description: The document's id in its file. It can repeat.
      - name: occurrence
        data_type: integer
        description: 1 for the first document with this id in its split, 2 for the second, and so on.
      - name: pmid
        data_type: varchar
        description: The article's PubMed id, where the corpus or its recipe gives one.
      - name: pmcid
        data_type: varchar
        description: The article's PubMed Central id, likewise.
      - name: doi
        data_type: varchar
        description: The article's DOI in lower case, likewise.
      - name: passages
        data_type: integer
        description: Its passages.
      - name: sentences
        data_type: integer
        description: Its sentences, only where the file marks them.
      - name: tokens
        data_type: bigint
        description: Its runs of letters and digits; under `strict`, its words.
      - &file
        name: file
        data_type: varchar
        description: The file that it was read from.
      - &line
        name: line
        data_type: integer
        description: The line in that file, where the format has lines.
      - name: has_own_id
        data_type: boolean
        description: Whether the file gives the id. If not, the reader made one up.
      - name: is_sentence
        data_type: boolean
        description: Whether it is one sentence of a file that marks no documents.

  - name: document_texts
    description: One row per document that the convention counts, with its whole text.
    columns:
      - *document_key
      - *corpus
      - *split
      - *document_id
      - name: text
        data_type: varchar
        description: The text in which the offsets of annotations and passages count.

  - name: passages
    description: One row per passage of a document, such as its title.
    columns:
      - *document_key
      - name: passage_index
        data_type: integer
        description: Its place in the document, from 0.
      - *corpus
      - *split
      - *document_id
      - name: passage_type
        data_type: varchar
        description: Its type as the file gives it.
      - &span_start
        name: span_start
        data_type: integer
        description: Where it starts in the document's text, in characters from 0.
      - &span_end
        name: span_end
        data_type: integer
        description: Where it ends, the end excluded.
      - name: text
        data_type: varchar
        description: Its text.

  - name: annotations
    description: One row per annotation that the convention and the label rules keep.
    data_tests:
      - grain: {arguments: {columns: [document_key, annotation_index]}}
    columns:
      - &annotation_key
        name: annotation_key
        data_type: varchar
        description: The annotation's key, unique in the warehouse.
      - *document_key
      - name: annotation_index
        data_type: integer
        description: Its place among the stored annotations of the document.
      - *corpus
      - *split
      - *document_id
      - name: label
        data_type: varchar
        description: The label, after any renaming.
      - name: mention
        data_type: varchar
        description: The annotation's text, letter case kept and outer spaces cut.
      - *span_start
      - *span_end
      - name: fragments
        data_type: integer
        description: Its fragments; more than 1 if it is discontinuous.
      - name: link
        data_type: varchar
        description: All that the annotation points to, in canonical spelling; NULL if it is not linked.
      - name: source_label
        data_type: varchar
        description: The label as the file gives it.
      - name: source_link
        data_type: varchar
        description: The identifier field as the file gives it.
      - name: is_part
        data_type: boolean
        description: Whether it is a part of a composite mention.
      - name: is_aligned
        data_type: boolean
        description: Whether the text at its span is its mention.
      - *file
      - *line

  - name: annotation_identifiers
    description: One row per identifier of an annotation.
    columns:
      - *annotation_key
      - *document_key
      - *corpus
      - *split
      - name: identifier_index
        data_type: integer
        description: Its place in the link, from 0.
      - name: identifier
        data_type: varchar
        description: A CURIE with an upper-case prefix, or `NIL`.
      - name: resource
        data_type: varchar
        description: Its prefix.
      - name: is_nil
        data_type: boolean
        description: Whether it says that there is no such concept.
      - name: join_kind
        data_type: varchar
        description: >-
          How it is joined to the link's other identifiers: `single`, `separate`, `intersecting` or `related`.
      - name: match_type
        data_type: varchar
        description: '`exact` or `related`; NULL for NIL.'

  - name: link_concepts
    description: One row per use of a concept by a link. NIL is no concept.
    columns:
      - name: link
        data_type: varchar
        description: A link, as in `annotations`.
      - name: identifier
        data_type: varchar
        description: A CURIE with an upper-case prefix.

  - name: annotation_fragments
    description: One row per fragment of an annotation; a continuous annotation has one.
    columns:
      - *annotation_key
      - *document_key
      - *corpus
      - *split
      - name: fragment_index
        data_type: integer
        description: Its place in the annotation, from 0.
      - *span_start
      - *span_end
