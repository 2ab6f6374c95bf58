"""The records of a JSON, JSON Lines, Parquet or Arrow file, or of a CSV file that has lists in its cells."""

import ast
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from corpusdx_ingest._base import InputError, limits
from corpusdx_ingest._files import Source, find_table
from corpusdx_ingest._formats import _columnar, _json_stream, _table_rows
from corpusdx_ingest._formats._field_names import NAMES, plain
from corpusdx_ingest._formats._messages import file_name, quote
from corpusdx_ingest._formats._records import Record, as_text
from corpusdx_ingest._formats._span_fields import has_offsets

_WRAPPERS = {"documents", "docs", "data", "examples", "rows", "records", "annotations", "tasks", "items"} | {
    *("sentences", "articles", "dataset", "corpus", "")
}
_CONTENT = {*NAMES["text"], *NAMES["tokens"]}
_LISTS = {*NAMES["spans"], *NAMES["tags"]}
_LIST_CELL = re.compile(r"""[\t,;]"?\[(?:[\[{'\d]|"")|\n"?\[['"]""")
_SAMPLE_RECORDS = 200
_SAMPLE_CHARACTERS = 2**20


def is_json(source: Source) -> bool:
    return re.match(r'\s*(?:\[\s*(?:null\s*,\s*)*)*(?:\{\s*"|\[\s*")', source.head()) is not None


def _is_pair(value: Any) -> bool:
    return isinstance(value, list) and len(value) == 2 and isinstance(value[0], str)


def _is_wrapped(key: str, value: Any) -> bool:
    if key not in _WRAPPERS:
        return False
    if not isinstance(value, dict):
        return _is_pair(value) and isinstance(value[1], dict)
    names = set(map(plain, value))
    has_list = any(plain(name) in _LISTS and isinstance(inner, list) for name, inner in value.items())
    return has_list and not has_offsets(value) and (not names.isdisjoint(_CONTENT) or "data" in names)


def _json_records(source: Source) -> Iterator[Record]:
    for line, value in _json_stream.values(source, _is_wrapped):
        if _is_pair(value) and isinstance(value[1], dict | list):
            # spaCy's training pairs.
            value = {**(value[1] if isinstance(value[1], dict) else {"entities": value[1]}), "text": value[0]}
        if isinstance(value, dict):
            yield Record(value, source.name, line)
        elif value is not None:
            raise InputError(source.name, line, f"expected an object, not {quote(as_text(value))}.")


def _list_cell(cell: str, source: Source, line: int) -> Any:
    """A list as JSON or as Python spells it, which is how pandas saves one."""
    if not cell.strip():
        return None
    if cell.count(",") < limits.RECORD_NODES:
        with suppress(ValueError, RecursionError):
            return json.loads(cell)
        # NumPy prints no commas, and Python would join its strings into one.
        if not re.search(r"""[^\s,\[]['"]\s+['"]""", cell[:200]) or "," in cell[:200]:
            with suppress(ValueError, SyntaxError, RecursionError, MemoryError, TypeError):
                return json.loads(json.dumps(ast.literal_eval(cell.strip())))
    cause = f"the cell {quote(cell)} is no list. Save the table as JSON Lines or Parquet."
    raise InputError(source.name, line, cause)


def has_list_cells(source: Source) -> bool:
    is_table = file_name(source).lower().endswith((".csv", ".tsv"))
    return is_table and _LIST_CELL.search(source.head()) is not None


def _table_records(source: Source) -> Iterator[Record]:
    if not (table := find_table(source, ["text", "tokens", "words", "sentence", "ner_tags", "label"])):
        return
    rows = _table_rows.rows(source, table.delimiter, table.line)
    header = next(rows)[1]
    listing = {*NAMES["tokens"][:3], *_LISTS}
    for line, cells in rows:
        if any(cells[len(table.columns) :]) or len(cells) < len(table.columns):
            cause = f"the row has {len(cells)} cells, but the header has {len(table.columns)}."
            raise InputError(source.name, line, cause)
        fields: dict[str, Any] = dict(zip(table.columns, cells, strict=False))
        for name, cell in fields.items():
            if plain(name) in listing and cell.lstrip()[:1] in ("[", ""):
                fields[name] = _list_cell(cell, source, line)
        if cells != header:
            yield Record(fields, source.name, line)


def records(source: Source) -> Iterator[Record]:
    if _columnar.is_columnar(source):
        return _columnar.rows(source)
    return _table_records(source) if has_list_cells(source) and not is_json(source) else _json_records(source)


def take_sample(every: Iterator[Record], most: int = _SAMPLE_RECORDS) -> list[Record]:
    """The first records. The rest stay in the iterator."""
    found: list[Record] = []
    size = 0
    for record in every:
        found.append(record)
        size += sum(len(value) for value in record.fields.values() if isinstance(value, str | list | dict))
        if len(found) >= most or size > _SAMPLE_CHARACTERS:
            break
    return found


def until_broken(source: Source) -> Iterator[Record]:
    """The records up to the first fault in the file."""
    with suppress(InputError):
        yield from records(source)


def glimpse(source: Source, most: int = _SAMPLE_RECORDS) -> list[Record]:
    """The first records, for detecting a format. A fault in the file only ends them."""
    return take_sample(until_broken(source), most)


def may_hold_records(source: Source) -> bool:
    """A quick test, before any parsing. BioC and BigBIO, whose keys are alike, have their own readers."""
    if _columnar.is_columnar(source):
        names = _columnar.column_names(source)
        return names is not None and ("passages" not in names or "spans" in names) and not _is_cache(source)
    if not is_json(source):
        return has_list_cells(source)
    head = source.head()
    is_other = '"infons"' in head or (re.search(r'"passages"\s*:', head) and '"spans"' not in head)
    return not is_other and not _json_stream.describes_features(source)


def _is_cache(source: Source) -> bool:
    """`datasets` leaves the results of `map` and `filter` beside the rows of a saved folder."""
    return re.fullmatch(r"cache-\w+\.arrow", file_name(source)) is not None
