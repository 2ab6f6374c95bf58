"""Streams the rows of Parquet and Arrow files. A row's number stands in for its line."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from corpusdx_ingest._base import InputError, limits
from corpusdx_ingest._files import Source
from corpusdx_ingest._formats._records import Record

_ROWS = 64


def is_parquet(source: Source) -> bool:
    return source.head().startswith("PAR1")


def _is_arrow_stream(source: Source) -> bool:
    return source.head().startswith("\ufffd" * 4) and source.name.removesuffix(".gz").endswith(".arrow")


def is_columnar(source: Source) -> bool:
    return source.head().startswith(("PAR1", "ARROW1")) or _is_arrow_stream(source)


def _too_large(source: Source) -> InputError:
    cause = f"unpacks to more than {limits.EXPANSION_RATIO} times its size, which is the limit."
    return InputError(source.name, None, cause)


def _parquet_batches(source: Source, file: Any) -> Iterator[Any]:
    stated = sum(file.metadata.row_group(n).total_byte_size for n in range(file.num_row_groups))
    if stated > limits.expansion(source.path.stat().st_size):
        raise _too_large(source)
    # Asked for all groups at once, Arrow reads ahead without bound.
    for group in range(file.num_row_groups):
        yield from file.iter_batches(_ROWS, row_groups=[group], use_threads=False)


@contextmanager
def _opened(source: Source) -> Iterator[tuple[Any, Iterator[Any]]]:
    """The file's Arrow schema and its batches of rows."""
    import pyarrow as pa
    import pyarrow.parquet as pq

    with source.open() as stream:
        if _is_arrow_stream(source):
            reader = pa.ipc.open_stream(stream)
            yield reader.schema, iter(reader)
            return
        whole = source.path if stream.seekable() else pa.BufferReader(stream.read())
        if is_parquet(source):
            with pq.ParquetFile(whole) as file:
                yield file.schema_arrow, _parquet_batches(source, file)
        else:
            with pa.ipc.open_file(whole) as file:
                yield file.schema, map(file.get_batch, range(file.num_record_batches))


def schema(source: Source) -> Any:
    """The file's Arrow schema; None if it has none, or is damaged."""
    import pyarrow as pa

    if not is_columnar(source):
        return None
    try:
        with _opened(source) as (found, _):
            return found
    except (pa.ArrowException, OSError, UnicodeError):
        return None


def column_names(source: Source) -> list[str] | None:
    """None if the file is neither Parquet nor Arrow, or is damaged."""
    try:
        return None if (found := schema(source)) is None else list(found.names)
    except UnicodeError:
        return None


def rows(source: Source) -> Iterator[Record]:
    import pyarrow as pa

    number, left = 0, limits.expansion(source.path.stat().st_size)
    try:
        with _opened(source) as (_, batches):
            for batch in batches:
                if (left := left - batch.nbytes) < 0:
                    raise _too_large(source)
                batch.validate(full=True)
                for start in range(0, len(batch), _ROWS):
                    for row in batch.slice(start, _ROWS).to_pylist():
                        number += 1
                        yield Record(row, source.name, number)
    except (pa.ArrowException, OSError, ValueError) as error:
        kind, detail = "Parquet" if is_parquet(source) else "Arrow", " ".join(str(error).split())
        cause = f"the {kind} data is cut off or damaged ({detail}). Download it again."
        raise InputError(source.name, number + 1, cause) from None
