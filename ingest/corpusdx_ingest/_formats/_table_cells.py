"""A table's header and its rows as text, from a delimited file or from flat records."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from typing import Any

from corpusdx_ingest._base import InputError
from corpusdx_ingest._files import Source, xml_stream
from corpusdx_ingest._formats import _columnar, _record_files, _table_rows
from corpusdx_ingest._formats._field_names import NAMES, plain
from corpusdx_ingest._formats._records import as_text
from corpusdx_ingest._formats._table_rows import Row

_DELIMITERS = "\t|,;"
_KNOWN = {name for names in NAMES.values() for name in names} | {"title", "mark", "entity"}
_SAMPLE_ROWS = 200
_LINES_ABOVE_HEADER = 10
_NAME = re.compile(r"\W*[^\W\d][\w .:()/-]{0,40}|")


def _cell(value: Any) -> str:
    if isinstance(value, list) and all(isinstance(one, str) for one in value):
        return "|".join(value)
    return (
        json.dumps(value, default=str)
        if isinstance(value, list | dict)
        else ""
        if value != value
        else as_text(value)
    )


@dataclass(frozen=True)
class Cells:
    source: Source
    delimiter: str | None
    """None for the records of a JSON or Parquet file."""
    header: tuple[str, ...]
    """Empty if there is none."""
    first: int = 1
    """The line of the header, or else of the first row."""

    def __iter__(self) -> Iterator[Row]:
        if self.delimiter is None:
            for record in _record_files.records(self.source):
                yield record.line or 0, [_cell(record.fields.get(key)) for key in self.header]
            return
        for line, cells in _table_rows.rows(self.source, self.delimiter, self.first):
            is_comment = cells[0].startswith("#") and not any(cells[1:])
            if not is_comment and tuple(cells) != self.header:
                yield line, cells

    def sample(self) -> list[Row]:
        """The first rows. A fault in the file only ends them."""
        rows: list[Row] = []
        with suppress(InputError):
            rows.extend(islice(self, _SAMPLE_ROWS))
        return rows

    def name(self, column: int) -> str:
        return f"`{self.header[column].strip()}`" if self.header else f"column {column + 1}"


def _is_header(cells: list[str], following: list[list[str]]) -> bool:
    if not all(_NAME.fullmatch(cell.strip()) for cell in cells):
        return False
    # Words above a column of numbers are a header too, whatever they say.
    numbers = [
        at
        for at in range(len(cells))
        if following and all("".join(r[at : at + 1]).strip().isdigit() for r in following)
    ]
    return len({plain(cell) for cell in cells} & _KNOWN) >= 2 or any(cells[at].strip() for at in numbers)


def _delimited(source: Source, delimiter: str) -> tuple[float, Cells] | None:
    """The table with this delimiter, and the share of its first rows that are equally wide."""
    rows = _table_rows.head_rows(source, delimiter, _SAMPLE_ROWS)
    widths = Counter(len(cells) for _, cells in rows if len(cells) > 1)
    if not widths:
        return None
    share = widths.most_common(1)[0][1] / len(rows)
    for at, (line, cells) in enumerate(rows[:_LINES_ABOVE_HEADER]):
        if sum(bool(cell.strip()) for cell in cells) > 1 and _is_header(
            cells, [c for _, c in rows[at + 1 : at + 6]]
        ):
            is_known = len({plain(cell) for cell in cells} & _KNOWN) >= 2
            if is_known and all(cell.startswith(" ") for cell in cells[1:]):
                delimiter, cells = f"{delimiter} ", [cell.lstrip(" ") for cell in cells]
            if is_known or at == 0:
                return 1 + share, Cells(source, delimiter, tuple(cells), line)
    return (share, Cells(source, delimiter, ())) if widths.total() >= 0.6 * len(rows) else None


def readings(source: Source) -> list[Cells]:
    """The ways in which the file is a table, the likeliest first."""
    if _columnar.is_columnar(source) or _record_files.is_json(source):
        sample = _record_files.glimpse(source, _SAMPLE_ROWS) if _record_files.may_hold_records(source) else []
        keys = tuple(dict.fromkeys(key for record in sample for key in record.fields))
        return [Cells(source, None, keys)] if keys else []
    if "\0" in source.head() or xml_stream.root_name(source):
        return []
    found = [table for delimiter in _DELIMITERS if (table := _delimited(source, delimiter))]
    return [cells for _, cells in sorted(found, key=lambda table: -table[0])]
