"""Lists of ids: one or more a line, or one column of a table."""

import re
from collections import Counter
from collections.abc import Callable, Collection
from typing import NamedTuple

from corpusdx_ingest._files.source import Source
from corpusdx_ingest._files.tables import (
    COMMENT,
    SEPARATOR_LINE,
    column_name,
    find_table,
    refuse_binary,
    without_decimals,
)

_GROUPED_DIGITS = re.compile(r"[0-9]{1,3}(?:,[0-9]{3})+")
_MARKDOWN = re.compile(r"(?:```|~~~)\w*|:?---+:?")
_ROW_NAMES_HEADER = re.compile(r'(?:"")?[,;\t]"?[\w. -]+"?')
_ID_COLUMNS = (
    "pmid", "pmids", "pubmed_id", "pubmed_ids", "pubmed", "identifier", "identifiers", "concept_id",
    "mesh_id", "curie", "document_id", "doc_id", "pmcid", "pmcids", "pmc_id", "id", "ids", "ui", "doi",
)  # fmt: skip

_Lines = dict[int, list[str]]


class Id(NamedTuple):
    line: int
    text: str


class IdList(NamedTuple):
    ids: list[Id]
    """In order and with repeats, as written but for `123.0`."""
    heading: list[Id]
    """The cells of a first line that has no digit, above lines that all have one."""
    has_other_cells: bool


def _has_digit(text: str) -> bool:
    return any(map(str.isdigit, text))


def _cells(text: str) -> list[str]:
    """The cells of one line, without its comment, brackets and quotes."""
    text = COMMENT.split(text, maxsplit=1)[0].strip().removeprefix("[").removesuffix("]")
    cells = re.findall(r'\s*+"(?:[^"]|"")*+"|[^,;|\t]+', text)
    bare = (cell.strip().strip("\"'“”‘’\ufeff\u200b").strip() for cell in cells)
    return [cell for cell in bare if cell and not _MARKDOWN.fullmatch(cell)]


def _words(cell: str) -> list[str]:
    """`1 2 3` and `PMID: 1 PMID: 2` are several ids; `some file 3` is one."""
    words = re.sub(r"(?i)\b(pmid|pmcid|doi|mesh|omim)(?::\s*|\s+)", r"\1:", cell).split()
    return [word.strip("\"'") for word in words] if all(map(_has_digit, words)) else [cell]


def _ids(lines: _Lines) -> list[Id]:
    return [Id(n, without_decimals(word)) for n, cells in lines.items() for c in cells for word in _words(c)]


def _id_cells(lines: _Lines, is_id: Callable[[str], object], fewest_lines: int) -> _Lines:
    """Drop the cells that stand beside the ids, such as names, years and counts."""
    words = {n: [word for cell in cells for word in _words(cell)] for n, cells in lines.items()}
    places = {n: [at for at, word in enumerate(row) if is_id(word)] for n, row in words.items()}
    columns = Counter(at[0] for n, at in places.items() if len(at) == 1 and " " in " ".join(words[n]))
    if columns.total() > len(lines) / 2 and len(lines) >= fewest_lines:
        usual = columns.most_common(1)[0][0]
        return {n: [row[at] for at in places[n]] or row[usual : usual + 1] or row for n, row in words.items()}
    named = sum(not all(map(_has_digit, " ".join(cells[1:]).split())) for cells in lines.values())
    if named > len(lines) / 2 and len(lines) > 1 and all(_has_digit(cells[0]) for cells in lines.values()):
        return {number: cells[:1] for number, cells in lines.items()}
    return lines


def read_list(
    source: Source, columns: Collection[str] = (), is_id: Callable[[str], object] = lambda cell: False
) -> IdList:
    """Read the first of `columns` that a header names, else a column named like an id, else the whole file.

    In a table with no such header, `is_id` tells the cells that are surely ids.
    """
    names = (*columns, *_ID_COLUMNS)
    table = find_table(source, names)
    if table and len(table.columns) > 1 and not any(name.isdigit() for name in table.columns):
        column = {row.line: row.get(table.find(*names)) for row in table}
        cells = {n: [cell] if _GROUPED_DIGITS.fullmatch(cell) else _cells(cell) for n, cell in column.items()}
        return IdList(_ids(cells), [], has_other_cells=True)

    lines: _Lines = {}
    has_row_names = False
    for number, text in source.lines():
        refuse_binary(source.name, number, text)
        has_row_names |= number == 1 and _ROW_NAMES_HEADER.fullmatch(text) is not None
        if not SEPARATOR_LINE.fullmatch(text) and (row := _cells(text)):
            lines[number] = row
    first, *body = lines or [0]
    # pandas and R save a list with its row numbers, in a first column that has no name.
    if has_row_names and body and all(len(lines[number]) == 2 for number in body):
        return IdList(_ids({number: lines[number][1:] for number in body}), [], has_other_cells=True)
    heading = []
    if table and not any(
        n < table.line and " " not in row[0] and _has_digit(row[0]) for n, row in lines.items()
    ):
        below = {n: [c for c in row if column_name(c) not in names] for n, row in lines.items()}
        lines = {n: row for n, row in below.items() if n >= table.line and row}
    elif body and not _has_digit("".join(lines[first])) and all(_has_digit("".join(lines[n])) for n in body):
        heading = [Id(first, cell) for cell in lines.pop(first)]
    # One number a line, written as 11,319,941.
    numbers = {n: ",".join(row) for n, row in lines.items()}
    are_grouped = len(numbers) > 1 and all(map(_GROUPED_DIGITS.fullmatch, numbers.values()))
    if are_grouped and any(text[3] != "," for text in numbers.values()):
        return IdList([Id(*number) for number in numbers.items()], heading, has_other_cells=False)
    kept = _id_cells(lines, is_id, fewest_lines=1 if heading[1:] else 2)
    return IdList(_ids(kept), heading, has_other_cells=kept != lines or len(heading) > 1)


def read_ids(source: Source, columns: Collection[str] = ()) -> list[Id]:
    return read_list(source, columns).ids
