"""Tells what each column of a table of spans holds: by its header or, without one, by its values."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

from corpusdx_ingest._base import Annotation, InputError
from corpusdx_ingest._formats._choices import listed
from corpusdx_ingest._formats._field_names import (
    NO_FIELD,
    candidates,
    given,
    is_identifier,
    link_field,
    plain,
)
from corpusdx_ingest._formats._span_fields import Spans, offsets, whole_number
from corpusdx_ingest._formats._table_cells import Cells

_MARK = re.compile(r"[A-Za-z]\d+")
_NAMED_IDENTIFIER = re.compile(r"(\S+) \| (.*)", re.DOTALL)
_SECTIONS = {"T": 0, "A": 1, "title": 0, "abstract": 1}
_LONGEST_MENTION = 500
_MOST = 0.6

_Rows = list[list[str]]


def cell(cells: list[str], column: int | None) -> str:
    return cells[column] if column is not None and column < len(cells) else ""


@dataclass(frozen=True)
class Columns:
    """Places in a row, from 0."""

    start: int
    """With neither `end` nor `length`, this column holds whole offsets, such as `995-1004,1011-1021`."""
    end: int | None = None
    length: int | None = None
    mention: int | None = None
    text: int | None = None
    """Where each row gives the whole text."""
    section: int | None = None
    """Whether offsets count from the start of the title or of the abstract."""
    document: int | None = None
    label: int | None = None
    identifier: int | None = None
    is_paired: bool = False
    """Whether the mention's cell is `identifier | mention`."""
    width: int = 0

    def fragments(self, cells: list[str]) -> Spans | None:
        first = cell(cells, self.start)
        if self.end is None and self.length is None:
            return offsets(first)
        second = cell(cells, self.length if self.end is None else self.end)
        start, other = whole_number(first), whole_number(second)
        if start is not None and other is not None:
            return [(start, other if self.length is None else start + other)]
        # The fragments of a discontinuous mention, as in `10;25` and `14;31`.
        starts, others = (
            [whole_number(one) for one in re.split("[;,| ]+", c.strip())] for c in (first, second)
        )
        if len(starts) != len(others) or None in starts or None in others:
            return None
        return [
            (a or 0, (b or 0) + (0 if self.length is None else a or 0))
            for a, b in zip(starts, others, strict=True)
        ]

    def has_no_offsets(self, cells: list[str]) -> bool:
        return not any(cell(cells, at).strip() for at in (self.start, self.end, self.length, self.mention))

    def annotation(self, cells: list[str], table: Cells, line: int) -> Annotation | None:
        if (
            len(cells) > self.width
            and self.mention == self.width - 1
            and table.delimiter
            and not table.header
        ):
            cells = [*cells[: self.mention], table.delimiter.join(cells[self.mention :]).rstrip("\t")]
        if any(cells[self.width :]) or not (fragments := self.fragments(cells)):
            return None
        mention, link = cell(cells, self.mention), cell(cells, self.identifier).strip()
        if self.is_paired and (pair := _NAMED_IDENTIFIER.fullmatch(mention)):
            link, mention = pair.groups()
        name = table.header[self.identifier] if table.header and self.identifier is not None else ""
        field = link_field(name, re.sub(r"^(\d+)\.0$", r"\1", link)) if link else None
        return Annotation(
            cell(cells, self.label).strip(), fragments, mention or None, field, line, table.source.name
        )

    def passage(self, cells: list[str]) -> int:
        return _SECTIONS.get(cell(cells, self.section).strip(), 0)

    def taken(self) -> set[int | None]:
        return {
            self.start,
            self.end,
            self.length,
            self.mention,
            self.text,
            self.section,
            self.document,
            self.label,
            self.identifier,
        }


def named(role: str, table: Cells, options: Mapping[str, Any]) -> list[int]:
    """The columns that the user or the header gives for a role, the likeliest first."""
    name = given(role, options)
    if name and name.isdigit() and name not in table.header:
        return [int(name) - 1]
    found = [table.header.index(key) for key in candidates(role, table.header, options)]
    if name not in (None, NO_FIELD) and not found:
        known = f"The columns are {listed(table.header)}" if table.header else "Give its number, from 1"
        raise InputError(table.source.name, table.first, f"the table has no column `{name}`. {known}.")
    return found


def _share(rows: _Rows, holds: Callable[[list[str]], object]) -> float:
    return sum(map(bool, map(holds, rows))) / len(rows) if rows else 0.0


def _is_sound(spans: Spans | None) -> bool:
    return bool(spans) and all(
        0 <= start <= end < start + 20 * _LONGEST_MENTION for start, end in spans or ()
    )


def _has_length(mention: str, spans: Spans | None) -> bool:
    """Whether the mention is as long as its spans, however they count."""
    if not spans or not mention.strip():
        return False
    length = sum(end - start for start, end in spans)
    lengths = (len(mention), len("".join(mention.split())), len(mention.encode()))
    return any(
        -len(spans) <= length - one <= 0 or -5 * len(spans) + 4 <= length - one <= 0 for one in lengths
    )


def _places(table: Cells, width: int, options: Mapping[str, Any]) -> Iterator[tuple[Columns, bool]]:
    """The columns that may hold the offsets, and whether their names say so."""
    starts = named("start", table, options)
    for start in starts[:1]:
        yield from ((Columns(start, end=end), True) for end in named("end", table, options)[:1])
        yield from ((Columns(start, length=length), True) for length in named("length", table, options)[:1])
    if given("start", options) is None:
        yield from ((Columns(start), True) for start in [*named("offsets", table, options), *starts])
    if given("start", options) is None and given("offsets", options) is None:
        for start in range(width):
            yield from (
                (one, False)
                for one in (Columns(start, start + 1), Columns(start), Columns(start, length=start + 1))
            )


def _with_mention(
    columns: Columns, rows: _Rows, table: Cells, options: Mapping[str, Any]
) -> tuple[float, Columns]:
    """The columns with that of the mention, and the share of rows in which it is as long as the span."""
    spans = [columns.fragments(row) for row in rows]
    by_name = [at for at in named("mention", table, options) if at not in columns.taken()]
    others = [at for at in range(columns.width) if at not in columns.taken() and at not in by_name]
    ends = [max(its or [(0, 0)])[1] for its in spans]
    fits = []
    for at in by_name if given("mention", options) else [*by_name, *others]:
        values = [cell(row, at) for row in rows]
        pairs = [_NAMED_IDENTIFIER.fullmatch(value) for value in values]
        if is_paired := all(pair and is_identifier(pair[1]) for pair in pairs):
            values = [pair[2] for pair in pairs if pair]
        share = sum(map(_has_length, values, spans)) / len(rows)
        whole_texts = sum(len(value) > end + 1 for value, end in zip(values, ends, strict=True))
        is_named, has_words = at in by_name, any(" " in value for value in values)
        is_fitting = share > _MOST and not all(map(str.isdigit, values))
        if is_fitting or (is_named and whole_texts <= _MOST * len(rows)):
            rank = (is_named and share > _MOST, share, is_named, has_words, at > columns.start, -at)
            fits.append((rank, share, replace(columns, mention=at, is_paired=is_paired)))
    return max(fits)[1:] if fits else (0.0, columns)


def find_offsets(table: Cells, rows: _Rows, options: Mapping[str, Any]) -> Columns | None:
    """The columns of the offsets, and of any mention and text; None if no column holds offsets."""
    widths = sorted(map(len, rows))
    width = len(table.header) or (widths[len(widths) // 2] if rows else 0)
    found: list[tuple[bool, float, int, Columns]] = []
    for columns, is_named in _places(table, min(width, 64), options):
        if not is_named and any(fit[0] or fit[1] == 1 for fit in found):
            break
        columns = replace(columns, width=width)
        filled = [row for row in rows if not columns.has_no_offsets(row)] if is_named else rows
        if is_named and not filled and table.header and columns.end is not None:
            return columns
        if not filled or not any(_is_sound(columns.fragments(row)) for row in filled[:5]):
            continue
        if sum(map(_is_sound, map(columns.fragments, filled))) > _MOST * len(filled):
            share, columns = _with_mention(columns, filled, table, options)
            found.append((is_named, share, -len(found), columns))
    if not found:
        return None
    is_named, share, _, columns = max(found)
    if not is_named and (_is_prose(columns, rows) or not (share > _MOST or _is_bare(columns, rows, table))):
        return None
    for at in named("text", table, options):
        lengths = ((len(cell(row, at)), columns.fragments(row) or [(0, 0)]) for row in rows)
        if at not in columns.taken() and sum(n >= max(spans)[1] for n, spans in lengths) > _MOST * len(rows):
            return replace(columns, text=at)
    return columns


def _is_prose(columns: Columns, rows: _Rows) -> bool:
    """Whether the rows may be sentences cut at their commas, where a number and a length agree by chance."""
    spaced = sum(
        text.startswith(" ") and at != columns.mention for row in rows for at, text in enumerate(row)
    )
    is_sentence = 0 not in columns.taken() and _share(rows, lambda row: len(row[0].split()) > 3) > _MOST
    return is_sentence or (spaced > 0 and len(rows) < 3)


def _is_bare(columns: Columns, rows: _Rows, table: Cells) -> bool:
    """Whether rows with neither a header nor a mention have the plain layout: document, start, end, label."""
    has_layout = not table.header and columns.width == 4 and columns.end in (2, 3)
    label = 3 if columns.end == 2 else 1
    return has_layout and all(
        (spans := columns.fragments(row))
        and spans[0][1] - spans[0][0] < 200
        and cell(row, label)[:1].isalpha()
        for row in rows
    )


def free(columns: Columns) -> list[int]:
    return [at for at in range(columns.width) if at not in columns.taken()]


def _counts_rows(values: list[str]) -> bool:
    steps = [int(after[-9:]) - int(before[-9:]) for before, after in pairwise(values)]
    return 2 * steps.count(1) >= len(steps) > 0


def with_labels(
    columns: Columns, table: Cells, rows: _Rows, has_titles: bool, options: Mapping[str, Any]
) -> Columns:
    """The columns with those of the section, the label and the identifier."""
    values = {at: [text for row in rows if (text := cell(row, at).strip())] for at in range(columns.width)}
    for role in ("label", "identifier"):
        first = next((at for at in named(role, table, options) if at not in columns.taken()), None)
        columns = replace(columns, **{role: first})  # type: ignore[arg-type]
    if has_titles:
        sections = (at for at in free(columns) if values[at] and set(values[at]) <= _SECTIONS.keys())
        columns = replace(columns, section=next(sections, None))
    is_named = any(named(role, table, {}) for role in ("start", "offsets"))
    left = [at for at in free(columns) if values[at]]
    linked = [at for at in left if 2 * sum(map(is_identifier, values[at])) > len(values[at])]
    coded = [
        at
        for at in left
        if 2 * sum(any(map(str.isdigit, one)) and len(one) > 3 for one in values[at]) > len(values[at])
        and not all(re.fullmatch(r"T\d+|[01]\.\d+", one) for one in values[at])
        and not (all(map(str.isdecimal, values[at])) and _counts_rows(values[at]))
    ]
    if columns.identifier is None and given("identifier", options) is None and not columns.is_paired:
        columns = replace(columns, identifier=next(iter(linked or ([] if is_named else coded)), None))
    words = [
        at
        for at in free(columns)
        if values[at] and at not in linked and all(any(map(str.isalpha, one)) for one in values[at])
        and not all(map(_MARK.fullmatch, values[at]))
        and (not is_named or re.search("type|label|class|categ|tag|entity|kind", plain(table.header[at])))
    ]  # fmt: skip
    if columns.label is None and given("label", options) is None:
        columns = replace(columns, label=min(words, key=lambda at: len(set(values[at])), default=None))
    return columns
