"""Lays out a document's passages, and converts its offsets, under one way of counting offsets."""

import re
from bisect import bisect_left, bisect_right
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from corpusdx_ingest._base import Document, Passage

# More padding than this is a wrong offset, not a passage that was left out.
_PADDING = 2**20
# For each unit, the characters that do not count as one.
NOT_ONE_UNIT = {"bytes": "[^\x00-\x7f]", "utf-16": "[\U00010000-\U0010ffff]", "composed": "[\u0300-\u036f]"}
_WIDTHS = {"utf-16": 2, "composed": 0}
_LINE_ENDS = {None: "(?!)", 1: "\r\n", 2: "\n"}


class Piece(NamedTuple):
    """A passage or a sentence, with the offset that the file gives it, if any."""

    offset: int | None
    text: str
    passage: int
    type: str | None


@dataclass(slots=True)
class PiecedDocument(Document):
    """A document given as passages with offsets. Its text is joined once the offsets' unit is known."""

    pieces: list[Piece] = field(default_factory=list)
    owners: list[int | None] = field(default_factory=list)
    """For each annotation, the piece in which the file puts it."""


class Counting(NamedTuple):
    """One way to count offsets."""

    unit: str = "characters"
    line_end: int | None = None
    """How much each line end counts; None for as many characters as it has."""
    is_relative: bool = False
    shift: tuple[int, int] = (0, 0)
    """What to add to each start and end."""
    shift_from: int = 0
    """The first offset that `shift` holds for."""


class _Ruler:
    """Turns offsets within one text into characters."""

    def __init__(self, text: str, counting: Counting) -> None:
        self._ends, self._excess = [0], [0]
        if counting.unit != "characters" or counting.line_end:
            characters = NOT_ONE_UNIT.get(counting.unit, "(?!)")
            for odd in re.finditer(f"({_LINE_ENDS[counting.line_end]})|{characters}", text):
                if odd[1]:
                    width = counting.line_end or 0
                else:
                    width = _WIDTHS.get(counting.unit, len(odd[0].encode(errors="replace")))
                self._excess.append(self._excess[-1] + width - len(odd[0]))
                self._ends.append(odd.end() + self._excess[-1])
        self.length = len(text) + self._excess[-1]

    def characters(self, offset: int) -> int:
        return offset - self._excess[max(bisect_right(self._ends, offset) - 1, 0)]


class _Placed(NamedTuple):
    offset: int
    start: int
    ruler: _Ruler

    def position(self, offset: int) -> int:
        return self.start + self.ruler.characters(offset - self.offset)


class Layout:
    """The text and passages that a document's pieces give under one way of counting."""

    def __init__(self, pieces: list[Piece], counting: Counting) -> None:
        self.counting = counting
        self.moved: list[tuple[int, int]] = []
        """The given and the real offset of each piece that could not stay where the file puts it."""
        self.adjacent = 0
        """How many pieces follow the one before with a gap of one character at most."""
        self._placed: dict[int, _Placed] = {}
        passages: dict[int, Passage] = {}
        parts, end, excess, padding = [], 0, 0, 0
        for index in _order(pieces):
            piece = pieces[index]
            start = following = end + 1 if end else 0
            if piece.offset is not None:
                start = piece.offset - excess
                if not piece.text:
                    self._placed[index] = _Placed(piece.offset, start, _Ruler("", counting))
                    continue
                if start < end or padding + start - end > _PADDING:
                    self.moved.append((piece.offset, start := following))
                elif start <= following:
                    self.adjacent += 1
            ruler = _Ruler(piece.text, counting)
            self._placed[index] = _Placed(
                start + excess if piece.offset is None else piece.offset, start, ruler
            )
            if piece.text:
                parts += [" " * (start - end), piece.text]
                padding += max(start - end - 1, 0)
                end, excess = start + len(piece.text), excess + ruler.length - len(piece.text)
                passages.setdefault(piece.passage, Passage(piece.type, start, end)).end = end
        self.text = "".join(parts)
        self.passages = list(passages.values())
        self._sorted = sorted((p for p in self._placed.values() if p.ruler.length), key=lambda p: p.offset)
        self._offsets = [placed.offset for placed in self._sorted]

    def span(self, start: int, end: int, owner: int | None) -> tuple[int, int]:
        """Convert a span as the file gives it to characters of `text`."""
        if start >= self.counting.shift_from:
            start, end = start + self.counting.shift[0], end + self.counting.shift[1]
        if owner is not None:
            own = self._placed[owner]
            if self.counting.is_relative:
                start, end = start + own.offset, end + own.offset
            if own.offset <= start <= end <= own.offset + own.ruler.length:
                return own.position(start), own.position(end)
        first = bisect_right(self._offsets, start) - 1
        last = first if start == end else bisect_left(self._offsets, end) - 1
        return (
            self._sorted[first].position(start) if first >= 0 else start,
            self._sorted[last].position(end) if last >= 0 else end,
        )


def _order(pieces: list[Piece]) -> list[int]:
    """The pieces' indexes sorted by offset, or in file order if sorted pieces would overlap."""
    given = list(range(len(pieces)))
    offsets = [piece.offset for piece in pieces if piece.offset is not None]
    if len(offsets) < len(pieces) or offsets == sorted(offsets):
        return given
    by_offset = sorted(given, key=offsets.__getitem__)
    filled = [index for index in by_offset if pieces[index].text]
    is_apart = all(offsets[a] + len(pieces[a].text) <= offsets[b] for a, b in pairwise(filled))
    changes = sum(pieces[a].passage != pieces[b].passage for a, b in pairwise(filled))
    return by_offset if is_apart and changes < len({pieces[index].passage for index in filled}) else given
