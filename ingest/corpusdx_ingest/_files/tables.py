"""CSV and TSV files, as spreadsheets and people save them."""

import csv
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice, pairwise
from typing import NamedTuple

from corpusdx_ingest._base import InputError, limits
from corpusdx_ingest._files.source import Source

_DELIMITERS = "\t,;|"
_LINES_SNIFFED = 200
_LINES_IN_A_CELL = 1000
SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[\s,;]*', re.IGNORECASE)
_WHOLE_FLOAT = re.compile(r"([0-9]+)[.,]0{1,2}")
# A spreadsheet's error values are no comments: they stand where an id was lost.
COMMENT = re.compile(r"(?:^|\s)(?:#(?!N/A\b|[A-Z/0]+[!?])|//|!\s)")

_Lines = Iterator[tuple[int, str]]
_Record = tuple[int, list[str]]


class Row(NamedTuple):
    line: int
    cells: dict[str, str]
    """Every column's text as written, outer spaces cut."""

    def get(self, column: str | None) -> str:
        """A cell, with `123.0` read as `123`; empty if there is no such column."""
        return without_decimals(self.cells.get(column or "", ""))


@dataclass(frozen=True)
class Table:
    """Iterate over it for its rows. Blank rows and repeats of the header are left out."""

    source: Source
    delimiter: str
    line: int
    """Where the header is."""
    columns: tuple[str, ...]
    """The names, as `column_name` spells them. A repeated name gets its position: `year`, `year_4`."""

    def find(self, *names: str) -> str | None:
        """The first of these names that is a column."""
        return next((name for name in names if name in self.columns), None)

    def __iter__(self) -> Iterator[Row]:
        width, header = len(self.columns), None
        lines = (line for line in self.source.lines() if line[0] >= self.line)
        for number, cells in _records(self.source.name, lines, self.delimiter, width):
            if header is None:
                header = cells
            elif any(cells[width:]):
                cause = (
                    f"the row has {len(cells)} cells, but the header on line {self.line} has {width}. "
                    f"Put quotes around a cell that holds {self.delimiter!r}."
                )
                raise InputError(self.source.name, number, cause)
            elif cells != header and not _is_comment(cells):
                yield Row(number, dict(zip(self.columns, cells + [""] * (width - len(cells)), strict=False)))


def column_name(text: str) -> str:
    """`PubMed ID` as `pubmed_id`."""
    return "_".join(re.findall(r"[^\W_]+", text.lower()))


def without_decimals(text: str) -> str:
    return number[1] if (number := _WHOLE_FLOAT.fullmatch(text)) else text


def _is_comment(cells: list[str]) -> bool:
    is_fence = cells[0].startswith(("```", "~~~")) and not any(cells[1:])
    return (
        is_fence
        or cells[0].startswith("# ")
        or (cells[0].startswith("#") and not any(cells[1:]) and bool(COMMENT.match(cells[0])))
    )


def _quoted_cells(file: str, number: int, text: str, rest: _Lines | None, delimiter: str) -> list[str]:
    """The cells of a line that has quotes. A quoted cell may run on into the lines of `rest`."""
    csv.field_size_limit(max(csv.field_size_limit(), limits.LINE_CHARACTERS))
    read = partial(csv.reader, delimiter=delimiter, skipinitialspace=True)
    more = (line for _, line in islice(rest or (), _LINES_IN_A_CELL))
    with suppress(csv.Error):
        return next(read((f"{line.rstrip(' ')}\n" for line in chain([text], more)), strict=True))
    if rest is None:
        return text.split(delimiter)
    cells = next(read([f"{text}\n"]))
    if cells[-1].endswith("\n"):
        raise InputError(file, number, "a quote opens a cell and is never closed. Close or remove it.")
    return cells


def refuse_binary(file: str, number: int, text: str) -> None:
    if "\0" in text:
        raise InputError(file, number, "the file is binary. Save it as CSV or as plain text.")


def _records(file: str, lines: _Lines, delimiter: str, width: int) -> Iterator[_Record]:
    paired = pairwise(chain(lines, [(0, "\t" * width)]))
    rest = (line for line, _ in paired)
    for (number, text), (_, following) in paired:
        refuse_binary(file, number, text)
        # Tab-separated files are often written with no quoting at all, so two full lines are two rows.
        is_row = delimiter == "\t" and min(text.count("\t"), following.count("\t")) + 1 >= width
        cells = (
            _quoted_cells(file, number, text, None if is_row else rest, delimiter)
            if '"' in text
            else text.split(delimiter)
        )
        if any(cells := [cell.strip().strip("\ufeff\u200b") for cell in cells]):
            yield number, cells


def _sniff(head: list[tuple[int, str]], delimiter: str) -> list[_Record]:
    records: list[_Record] = []
    with suppress(InputError):
        records.extend(_records("", iter(head), delimiter, 0))
    return records


def _header(records: list[_Record], expect: Collection[str]) -> tuple[tuple[int, ...], _Record] | None:
    """The likeliest header, and how well the rows fit it."""
    candidates = []
    widths = Counter(len(cells) for _, cells in records)
    for number, cells in records[:30]:
        known = len({column_name(cell) for cell in cells}.intersection(expect))
        filled = sum(map(bool, cells))
        if known or not (expect or _is_comment(cells)):
            fitting = widths[len(cells)] if len(cells) > 1 else 0
            candidates.append(((known, fitting, min(filled, 2), -number, filled), (number, cells)))
    return max(candidates, default=None)


def find_table(source: Source, expect: Collection[str] = ()) -> Table | None:
    """As `read_table`, but None for a file with no such header."""
    head = list(islice(source.lines(), _LINES_SNIFFED))
    delimiters: Iterable[str] = _DELIMITERS
    if head and (announced := SEPARATOR_LINE.fullmatch(head[0][1])):
        head, delimiters = head[1:], announced[1]
    found = [(*header, mark) for mark in delimiters if (header := _header(_sniff(head, mark), expect))]
    if not found:
        return None
    _, (line, cells), delimiter = max(found, key=lambda candidate: candidate[0])
    rows = [row for number, row in _sniff(head, delimiter) if number >= line]
    while not any(any(row[len(cells) - 1 :]) for row in rows):
        cells.pop()
    names: dict[str, None] = {}
    for position, name in enumerate(map(column_name, cells), 1):
        while not name or name in names:
            name = f"{name or 'column'}_{position}"
        names[name] = None
    return Table(source, delimiter, line, tuple(names))


def read_table(source: Source, expect: Collection[str] = ()) -> Table:
    """A CSV or TSV file. Its header is the row with most names of `expect`; rows above it are skipped.

    Without `expect` it is the first row that is as wide as the others and has two cells filled.
    """
    if table := find_table(source, expect):
        return table
    wanted = f" that names one of the columns {', '.join(list(expect)[:12])}" if expect else ""
    raise InputError(source.name, 1, f"found no header row{wanted}. Add one, and save the file as CSV.")
