from . import corpora as corpora, metadata as metadata, terminologies as terminologies
from .corpora import catalogue as catalogue, corpus_entry as corpus_entry, ingest_corpus as ingest_corpus
from .corpus_loader import Corpus as Corpus
from .listing import list_inputs as list_inputs, remove as remove
from .metadata import BY_PROJECT as BY_PROJECT, ingest_metadata as ingest_metadata
from .parquet.attach import attach as attach, parquet_folder as parquet_folder
from .parquet.state import (
    BUILD_ON_DUCKDB as BUILD_ON_DUCKDB,
    DUCKDB_ONLY as DUCKDB_ONLY,
    SPARK_BUILD as SPARK_BUILD,
    is_build_folder as is_build_folder,
    left_to_duckdb as left_to_duckdb,
    new_build_folder as new_build_folder,
    outdated_models as outdated_models,
    remembered_folder as remembered_folder,
)
from .parquet.views import parquet_files as parquet_files, paths_of as paths_of
from .settings import (
    CONVENTIONS as CONVENTIONS,
    filters_of as filters_of,
    get_setting as get_setting,
    members_of as members_of,
    set_setting as set_setting,
    store_defaults as store_defaults,
    store_project as store_project,
)
from .terminologies import ingest_terminology as ingest_terminology, local_fingerprint as local_fingerprint
