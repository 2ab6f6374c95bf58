-- Whether a model is up to date follows from hashes of the raw tables' content.

-- One row per state, source and part. A part is an input, such as a corpus, or a bundle or scope;
-- rows that belong to none have an empty part_kind and part. The present content has no state. A state is
-- those rows as they once were, under their own hash. It is kept while a model was built from it.
create table raw.hashes (  -- noqa: PRS
    state varchar,
    source varchar not null,
    part_kind varchar not null,
    part varchar not null,
    content varchar not null
);

-- One row per built model. state is what it was built from, and is NULL while it is being built.
-- code is the hash of the models that built it.
create or replace table raw.models as
select
    model,
    model_schema,
    family,
    cast(null as varchar) as code,
    cast(null as varchar) as state,
    false as is_tested
from raw.models;

-- These were hashes of paths and modification times, which cannot be compared with hashes of content.
update raw.inputs set fingerprint = regexp_replace(fingerprint, '[0-9a-f]{64}$', 'unknown');
delete from raw.settings
where setting in ('models_version', 'project', 'project_file', 'parquet_state');
