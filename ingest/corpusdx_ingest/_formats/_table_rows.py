"""The rows of a delimited file with their cells exactly as saved, since offsets count every space."""

import csv
import io
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import chain, islice

from corpusdx_ingest._base import InputError, limits
from corpusdx_ingest._files import Source

Row = tuple[int, list[str]]


def _lines(source: Source, first: int) -> Iterator[str]:
    with source.open_text("") as stream:
        lines = iter(partial(stream.readline, limits.LINE_CHARACTERS + 1), "")
        for number, line in islice(enumerate(lines, 1), first - 1, None):
            if len(line) > limits.LINE_CHARACTERS:
                cause = f"the line is longer than the limit of {limits.LINE_CHARACTERS:,} characters."
                raise InputError(source.name, number, cause)
            yield line.lstrip("\ufeff")


def _quoted_rows(source: Source, lines: Iterator[str], delimiter: str, first: int) -> Iterator[Row]:
    csv.field_size_limit(max(csv.field_size_limit(), limits.DOCUMENT_CHARACTERS))
    reader, number = (
        csv.reader(lines, delimiter=delimiter[0], skipinitialspace=len(delimiter) > 1, strict=True),
        first,
    )
    try:
        for cells in reader:
            yield number, cells
            number = first + reader.line_num
    except csv.Error as error:
        cause = f"the row is not valid CSV, or is cut off ({error}). Check its quotes."
        raise InputError(source.name, number, cause) from None


def _is_quoted(source: Source, delimiter: str, first: int) -> bool:
    """Whether a CSV writer saved the file. Such a writer leaves no quote single inside a cell."""
    raw: list[str] = []

    def remembered() -> Iterator[str]:
        for line in _lines(source, first):
            raw.append(line)
            yield line

    try:
        for _, cells in _quoted_rows(source, remembered(), delimiter, first):
            saved = "".join(raw)
            if any('"' in cell and cell.replace('"', '""') not in saved for cell in cells):
                return False
            raw.clear()
    except InputError:
        return False
    return True


def _rows(source: Source, delimiter: str, first: int) -> Iterator[Row]:
    lines = _lines(source, first)
    # Files with tabs or bars are mostly written with no quoting, and then a quote is part of the text.
    is_quoted = True if delimiter[0] in ",;" else None
    for number, line in enumerate(lines, first):
        if '"' in line:
            if is_quoted is None:
                is_quoted = _is_quoted(source, delimiter, number)
            if is_quoted:
                yield from _quoted_rows(source, chain([line], lines), delimiter, number)
                return
        cells = line.rstrip("\r\n").split(delimiter[0])
        yield number, [cell.lstrip(" ") for cell in cells] if delimiter[1:] else cells


def rows(source: Source, delimiter: str, first: int = 1) -> Iterator[Row]:
    """Each row that is not blank, from line `first` on, with its line. A space may end the delimiter."""
    return (row for row in _rows(source, delimiter, first) if any(map(str.strip, row[1])))


def head_rows(source: Source, delimiter: str, most: int) -> list[Row]:
    """The first rows, roughly: enough to tell the delimiter and the header, and never an error."""
    head = source.head()
    if delimiter not in head:
        return []
    lines = list(islice(io.StringIO(head, newline=""), 4 * most))
    lines = lines[:-1] if len(head) > 2**14 and len(lines) > 1 else lines
    found: list[Row] = []
    with suppress(csv.Error):
        is_quoted = delimiter in ",;" or f'{delimiter}"' in head
        reader = csv.reader(
            lines, delimiter=delimiter, quoting=csv.QUOTE_MINIMAL if is_quoted else csv.QUOTE_NONE
        )
        number = 1
        for cells in reader:
            if any(map(str.strip, cells)) and not (cells[0].startswith("#") and not any(cells[1:])):
                found.append((number, cells))
            number = reader.line_num + 1
    return found[:most]
