"""Lets a data frame or an Arrow table stand where a corpus's file would."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import Any, Protocol, runtime_checkable

from corpusdx_ingest import CorpusdxError
from corpusdx_ingest._files import scratch_folder


@runtime_checkable
class Frame(Protocol):
    """A pandas or Polars data frame, an Arrow table, a DuckDB result: anything that gives an Arrow stream."""

    def __arrow_c_stream__(self, requested_schema: object = None) -> object: ...


def _is_dataset(value: object) -> bool:
    """Whether this is a `Dataset` of Hugging Face, which writes its tags' names into its own Parquet."""
    return hasattr(value, "features") and hasattr(value, "with_format") and hasattr(value, "num_rows")


def _is_frame(value: object) -> bool:
    return isinstance(value, Frame) or _is_dataset(value) or hasattr(value, "to_parquet")


def _save(frame: Any, path: Path) -> Path:
    import pyarrow as pa
    import pyarrow.parquet as pq

    try:
        table = frame.with_format("arrow")[:] if _is_dataset(frame) else pa.table(frame)
    except pa.ArrowException as error:
        # Arrow has no type for a span such as [0, 4, "Disease"], which JSON holds as it is.
        if not hasattr(frame, "to_json"):
            raise CorpusdxError(f"The data frame cannot be read as a table: {error}") from None
        frame.to_json(path := path.with_suffix(".jsonl"), orient="records", lines=True, default_handler=str)
        return path
    pq.write_table(table, path, row_group_size=2**12)
    return path


@contextmanager
def as_files(paths: Any, texts: Any, is_for_shards: bool) -> Iterator[tuple[Any, Any]]:
    """`paths` and `texts` with each frame in them replaced by a file that lasts for the block."""
    numbers = count(1)

    def replaced(value: Any, folder: Path, name: str) -> Any:
        if _is_frame(value) and is_for_shards:
            raise CorpusdxError(
                "A shard stands for a file. Save the data frame as Parquet, and give its path."
            )
        if _is_frame(value):
            return _save(value, folder / f"{name}-{next(numbers)}.parquet")
        if isinstance(value, Mapping):
            return {split: replaced(inner, folder, name) for split, inner in value.items()}
        return [replaced(one, folder, name) for one in value] if isinstance(value, list | tuple) else value

    with scratch_folder() as folder:
        yield replaced(paths, folder, "data-frame"), replaced(texts, folder, "data-frame-of-texts")
