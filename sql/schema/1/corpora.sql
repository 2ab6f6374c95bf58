-- Corpora as their files gave them. No primary keys: on large tables they double the time of a load.

-- One row per corpus. A corpus that is no recipe has only a name and a format.
-- reader_options is a JSON object of those options, the recipe's included, that were set.
-- id_type is what the user or the recipe said a bare number in a document id is: pmid, pmcid or none.
create table raw.corpora (
    corpus varchar not null,
    title varchar,
    recipe varchar,
    format varchar,
    document_type varchar,
    licence varchar,
    citation varchar,
    caveat varchar,
    reader_options varchar,
    id_type varchar
);

-- One row per split, an empty one too. A corpus with no split has the one split `all`.
-- split_order puts train before dev before test.
create table raw.splits (
    corpus varchar not null,
    split varchar not null,
    split_order integer not null
);

-- One row per document. document_key is a hash of corpus, split, file and position in the file.
-- document_order rises with the position in the file; file_order with the file's place among the inputs.
-- token_text is set only where passages touch: it is the text with a space between them.
-- original_split is the split that the document had before a CSV of splits moved it, or left it in place.
create table raw.documents (  -- noqa: PRS
    document_key bigint not null,
    corpus varchar not null,
    split varchar not null,
    document_id varchar not null,
    has_own_id boolean not null,
    is_sentence boolean not null,
    pmid varchar,
    pmcid varchar,
    doi varchar,
    alias varchar,
    year integer,
    journal varchar,
    passages integer not null,
    sentences integer,
    -- Compressing the texts would take a quarter of a large ingest.
    text varchar not null using compression uncompressed,
    token_text varchar,
    text_hash bigint not null,
    file varchar not null,
    line integer,
    file_order integer not null,
    document_order bigint not null,
    original_split varchar
);

-- One row per passage, as offsets into its document's text.
create table raw.passages (
    document_key bigint not null,
    corpus varchar not null,
    passage_index integer not null,
    passage_type varchar,
    span_start integer not null,
    span_end integer not null
);

-- One row per annotation. label and source_link are as the file gave them; link is the canonical spelling.
-- The span runs from the first fragment's start to the last one's end.
-- is_aligned says that the text at the span is the mention.
-- cuts_word says that the span starts or ends between two letters or digits of one passage.
create table raw.annotations (
    document_key bigint not null,
    annotation_index integer not null,
    corpus varchar not null,
    split varchar not null,
    label varchar not null,
    mention varchar not null,
    span_start integer not null,
    span_end integer not null,
    fragments integer not null,
    source_link varchar,
    link varchar,
    is_part boolean not null,
    is_aligned boolean not null,
    cuts_word boolean not null,
    file varchar not null,
    line integer
);

-- One row per fragment of an annotation that has several.
create table raw.fragments (
    document_key bigint not null,
    annotation_index integer not null,
    corpus varchar not null,
    fragment_index integer not null,
    span_start integer not null,
    span_end integer not null
);

-- One row per identifier of a link; every shard that uses the link may repeat it.
-- concept_link is the link without its NIL parts. NIL is the identifier `NIL`: no resource or match type.
-- join_kind is single, separate, intersecting or related; match_type is exact or related.
create table raw.link_identifiers (
    corpus varchar not null,
    link varchar not null,
    concept_link varchar,
    identifier_index integer not null,
    identifier varchar not null,
    resource varchar,
    is_nil boolean not null,
    join_kind varchar not null,
    match_type varchar
);

-- One row per rule on a corpus's labels. action is rename (to label), drop, or keep (and drop all others).
-- keep and drop name labels as the files give them.
create table raw.label_rules (
    corpus varchar not null,
    action varchar not null,
    source_label varchar not null,
    label varchar
);
