from . import (
    corpora as corpora,
    metadata as metadata,
    piles as piles,
    systems as systems,
    terminologies as terminologies,
)
from .corpora import catalogue as catalogue, corpus_entry as corpus_entry, ingest_corpus as ingest_corpus
from .corpus_loader import Corpus as Corpus
from .frames import Frame as Frame, as_files as as_files
from .listing import list_inputs as list_inputs, remove as remove
from .metadata import ingest_metadata as ingest_metadata
from .overwrite_guard import refuse_to_overwrite as refuse_to_overwrite
from .parquet.attach import attach as attach, parquet_folder as parquet_folder
from .parquet.state import (
    SPARK_BUILD as SPARK_BUILD,
    remembered_folder as remembered_folder,
    with_other_shards as with_other_shards,
)
from .parquet.views import parquet_files as parquet_files, paths_of as paths_of
from .settings import (
    CONVENTIONS as CONVENTIONS,
    has_settings_of as has_settings_of,
    outdated_settings as outdated_settings,
    store_project as store_project,
)
from .terminologies import ingest_terminology as ingest_terminology
