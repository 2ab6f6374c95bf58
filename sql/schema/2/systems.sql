-- Systems' predictions, placed in the texts of the gold. run_key is SYSTEM/RUN@BUNDLE, as in raw.inputs.

-- One row per run of a system on a bundle. An empty trained_on stands for the usual training data.
-- grounding is the rule that gave strings their spans. terminology is what identifiers are mapped onto.
-- cutoffs are the k of accuracy at k.
create table raw.system_runs (
    run_key varchar not null,
    system varchar not null,
    run varchar not null,
    bundle varchar not null,
    trained_on varchar[] not null,
    is_subset boolean not null,
    compares_labels boolean not null,
    read_as varchar not null,
    grounding varchar,
    terminology varchar,
    cutoffs integer[] not null
);

-- One row per run and gold document that it is scored on, with the text that its offsets are about.
create table raw.system_documents (
    run_key varchar not null,
    document_key bigint not null,
    text_hash bigint not null
);

-- One row per prediction and gold document that it is about. label is NULL if the system gives none.
-- placement is offsets or grounded; or, with no pieces, covered (by a longer string) or nowhere.
create table raw.predictions (
    run_key varchar not null,
    prediction_index integer not null,
    document_key bigint not null,
    label varchar,
    mention varchar not null,
    pieces integer[][],
    link varchar,
    placement varchar not null,
    file varchar not null,
    line integer
);

-- One row per run and identifier of a predicted link or candidate.
create table raw.predicted_links (
    run_key varchar not null,
    link varchar not null,
    identifier_index integer not null,
    identifier varchar not null,
    resource varchar,
    is_nil boolean not null,
    join_kind varchar not null,
    match_type varchar
);

-- One row per prediction and place in its ranked list, from 1.
create table raw.predicted_candidates (
    run_key varchar not null,
    prediction_index integer not null,
    place integer not null,
    link varchar not null
);
