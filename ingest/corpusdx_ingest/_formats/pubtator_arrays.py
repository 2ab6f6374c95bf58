"""The fast reader for large PubTator files: it makes arrays, with no Python object for each mention.

It takes only regular input: a title and an abstract, then relations, and mentions that stand exactly at their
spans. Input that needs a repair or a warning is left to `pubtator.read`.
"""

import re
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from corpusdx_ingest._base import limits
from corpusdx_ingest._files import Source, SourcePart
from corpusdx_ingest._formats import pubtator
from corpusdx_ingest._formats._interface import ReadContext
from corpusdx_ingest._formats._labels import LabelCheck

Numbers: TypeAlias = NDArray[np.int64]

_MOST_BYTES = 16 * 2**20
_MOST_COLUMNS = 10
_TITLE = re.compile(rb"([\w.-]{1,200})\|t\|(?=[^\n])")
_IS_ALNUM = np.array([bytes([byte]).isalnum() for byte in range(256)])
_IS_LETTER = np.array([bytes([byte]).isalpha() for byte in range(256)])


class _IrregularError(Exception):
    pass


def _require(condition: object) -> None:
    if not np.all(condition):  # type: ignore[call-overload]
        raise _IrregularError


@dataclass(frozen=True)
class Documents:
    ids: list[str]
    lines: Numbers
    texts: list[bytes]
    title_lengths: Numbers
    lengths: Numbers
    """In characters. A document with no abstract is as long as its title."""


@dataclass(frozen=True)
class Mentions:
    documents: Numbers
    """The index of each mention's document, in ascending order."""
    lines: Numbers
    starts: Numbers
    ends: Numbers
    texts: pa.Array
    labels: pa.DictionaryArray
    links: pa.DictionaryArray
    """Empty where the line has none."""
    cut_words: NDArray[np.bool_]


class _Lines:
    """Where the lines and their fields lie in the bytes."""

    def __init__(self, data: bytes) -> None:
        self.data, self.bytes = data, np.frombuffer(data, np.uint8)
        self._stops = np.flatnonzero(self.bytes < ord(" "))
        signs = self.bytes[self._stops]
        _require((signs == ord("\n")) | (signs == ord("\t")))
        self._last = np.flatnonzero(signs == ord("\n"))
        self._first = np.append(0, self._last[:-1] + 1)
        self.tabs = self._last - self._first
        self.ends = self._stops[self._last]
        self.starts = np.append(0, self.ends[:-1] + 1)

    def bounds(self, rows: Numbers, index: int) -> tuple[Numbers, Numbers]:
        """The starts and ends of field `index` in these lines; empty where a line has too few fields."""
        stop = self._first[rows] + index
        ends = self._stops[np.minimum(stop, self._last[rows])]
        if not index:
            return self.starts[rows], ends
        return np.minimum(self._stops[np.minimum(stop - 1, self._last[rows])] + 1, ends), ends

    def field(self, rows: Numbers, index: int) -> pa.Array:
        # Every other string is a field; those between are what lies from one to the next.
        offsets = np.append(0, np.column_stack(self.bounds(rows, index))).astype(np.int32)
        strings = pa.StringArray.from_buffers(
            len(offsets) - 1, pa.py_buffer(offsets), pa.py_buffer(self.data)
        )
        return strings.take(np.arange(1, len(strings), 2))

    def numbers(self, rows: Numbers, index: int) -> Numbers:
        starts, ends = self.bounds(rows, index)
        digits = self.field(rows, index)
        _require((ends - starts < 10) & pc.ascii_is_decimal(digits).to_numpy(zero_copy_only=False))
        return np.asarray(digits.cast(pa.int64()))


class _Text:
    """UTF-8 text, with conversions between character and byte offsets."""

    def __init__(self, data: bytes) -> None:
        # The space gives the last character a neighbour.
        self._data = data + b" "
        self.bytes = np.frombuffer(self._data, np.uint8)
        self._trailing = np.flatnonzero(False if data.isascii() else self.bytes >> 6 == 2)
        self._started = self._trailing - np.arange(len(self._trailing))

    def to_bytes(self, characters: Numbers) -> Numbers:
        return characters + np.searchsorted(self._started, characters, "right")

    def to_characters(self, offsets: Numbers) -> Numbers:
        return offsets - np.searchsorted(self._trailing, offsets)

    def _cut(self, starts: Numbers, ends: Numbers) -> list[str]:
        spans = zip(self.to_bytes(starts).tolist(), self.to_bytes(ends).tolist(), strict=True)
        return [self._data[start:end].decode() for start, end in spans]

    def has_space_at(self, characters: Numbers) -> bool:
        leading = self.bytes[self.to_bytes(characters)]
        wide = characters[leading > 127]
        return bool((leading == ord(" ")).any()) or any(map(str.isspace, self._cut(wide, wide + 1)))

    def is_within_word(self, characters: Numbers, is_inside: NDArray[np.bool_]) -> NDArray[np.bool_]:
        offsets = self.to_bytes(characters)
        before, after = self.bytes[offsets - 1], self.bytes[offsets]
        within: NDArray[np.bool_] = is_inside & _IS_ALNUM[before] & _IS_ALNUM[after]
        wide = is_inside & ((before | after) > 127)
        within[wide] = [pair.isalnum() for pair in self._cut(characters[wide] - 1, characters[wide] + 1)]
        return within


def _bytes(source: Source) -> bytes:
    if not isinstance(source, SourcePart):
        _require(pubtator.detect(source) and source.encoding == "utf-8")
    most = min(_MOST_BYTES, limits.LINE_CHARACTERS, limits.DOCUMENT_CHARACTERS)
    with source.open() as stream:
        data = stream.read(most + 1)
    _require(len(data) <= most and data.endswith(b"\n"))
    if not data.isascii():
        try:
            data.decode()
        except UnicodeDecodeError:
            raise _IrregularError from None
    return data.replace(b"\r\n", b"\n") if b"\r" in data else data


def _documents(lines: _Lines, first_line: int) -> tuple[Documents, _Text]:
    rows = np.flatnonzero((lines.tabs == 0) & (lines.ends > lines.starts))
    titles, abstracts = rows[::2], rows[1::2]
    _require(len(rows) and np.array_equal(titles + 1, abstracts))
    _require(np.diff(titles, append=len(lines.starts)) + 2 < limits.DOCUMENT_ANNOTATIONS)
    data, ids, texts, title_sizes = lines.data, [], [], []
    places = np.column_stack([lines.starts[titles], lines.ends[titles], lines.ends[abstracts]])
    for start, middle, end in places.tolist():
        if not (title := _TITLE.match(data, start)) or not data.startswith(title[1] + b"|a|", middle + 1):
            raise _IrregularError
        head, abstract = data[title.end() : middle], data[middle + 1 + len(title[0]) : end]
        ids.append(title[1].decode())
        texts.append(b" ".join((head, abstract)) if abstract else head)
        title_sizes.append(len(head))
    text, edges = _Text(b"".join(texts)), np.cumsum([0, *map(len, texts)])
    starts = text.to_characters(edges)
    title_lengths = text.to_characters(edges[:-1] + np.array(title_sizes)) - starts[:-1]
    return Documents(ids, titles + first_line, texts, title_lengths, np.diff(starts)), text


def _mentions(
    lines: _Lines, rows: Numbers, owners: Numbers, documents: Documents, text: _Text, first_line: int
) -> Mentions:
    _require(lines.tabs[rows] >= 4)
    starts, ends, lengths = lines.numbers(rows, 1), lines.numbers(rows, 2), documents.lengths[owners]
    _require((starts < ends) & (ends <= lengths))
    origins = np.cumsum(documents.lengths)[owners] - lengths
    firsts, lasts = origins + starts, origins + ends
    stated, stated_ends = lines.bounds(rows, 3)
    found, sizes = text.to_bytes(firsts), stated_ends - stated
    _require(text.to_bytes(lasts) - found == sizes)
    every_byte = np.repeat(stated - np.cumsum(sizes) + sizes, sizes) + np.arange(sizes.sum())
    _require(lines.bytes[every_byte] == text.bytes[every_byte + np.repeat(found - stated, sizes)])
    _require(not text.has_space_at(firsts) and not text.has_space_at(lasts - 1))
    labels, links = (lines.field(rows, index).dictionary_encode() for index in (4, 5))
    _require(all(label and label == label.strip() for label in labels.dictionary.to_pylist()))
    cuts = text.is_within_word(firsts, starts > 0) | text.is_within_word(lasts, ends < lengths)
    return Mentions(owners, rows + first_line, starts, ends, lines.field(rows, 3), labels, links, cuts)


def _filled_extra_columns(lines: _Lines, rows: Numbers) -> list[int]:
    """For each column after the identifier that has a value, the first line with one."""
    firsts = []
    for index in range(6, lines.tabs[rows].max(initial=0) + 1):
        _require(index < _MOST_COLUMNS)
        column = lines.field(rows, index)
        values = [value for value in column.unique().to_pylist() if value.strip()]
        _require(not any(map(pubtator.is_extra_identifier, values)))
        firsts += [int(rows[column.index(value).as_py()]) for value in values[:1]]
    return firsts


def _read(source: Source, context: ReadContext) -> tuple[Documents, Mentions]:
    options = context.options
    _require(options.get("offset_unit") in (None, "characters") and not options.get("label_by_prefix"))
    lines = _Lines(_bytes(source))
    first_line = source.first_line if isinstance(source, SourcePart) else 1
    documents, text = _documents(lines, first_line)
    rows = np.flatnonzero(lines.tabs)
    owners = np.searchsorted(documents.lines, rows + first_line) - 1
    _require((owners >= 0) & (lines.tabs[rows] >= 3))
    _require(lines.field(rows, 0).equals(pa.array(documents.ids, pa.string()).take(owners)))
    second, _ = lines.bounds(rows, 1)
    is_relation = _IS_LETTER[lines.bytes[second]] & _IS_LETTER[lines.bytes[second + 1]]
    relations, rows = rows[is_relation], rows[~is_relation]
    _require(all(map(pubtator.is_relation_type, lines.field(relations, 1).unique().to_pylist())))
    mentions = _mentions(lines, rows, owners[~is_relation], documents, text, first_line)
    _require(all(map(LabelCheck(context).is_ordinary, mentions.labels.dictionary.to_pylist())))
    _require(not any(one.decode().isspace() for one in documents.texts if not one[:1].isalnum()))
    filled = _filled_extra_columns(lines, rows[lines.tabs[rows] > 5])

    # Findings come last, so that none is left behind when `pubtator.read` takes over.
    for row in relations[:1].tolist():
        context.note("not_read", pubtator.RELATIONS_UNREAD, line=row + first_line)
    if filled:
        context.note("not_read", pubtator.COLUMNS_UNREAD, line=min(filled) + first_line)
    return documents, mentions


def read(source: Source, context: ReadContext) -> tuple[Documents, Mentions] | None:
    """The source's documents and mentions; None if any of it is irregular."""
    try:
        return _read(source, context)
    except _IrregularError:
        return None
