"""WebAnno TSV 3: one document a file, with one token a line and a column for each feature of each layer.

Tokens are placed by looking for them in their sentence, so that it does not matter what the offsets count.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from corpusdx_ingest._base import Document, InputError, limits
from corpusdx_ingest._files import Source
from corpusdx_ingest._formats import _inception, _layers
from corpusdx_ingest._formats._interface import Format, ReadContext
from corpusdx_ingest._formats._layers import Layer, Span
from corpusdx_ingest._formats._messages import quote, refuse_if_cut_off, too_large

_TOKEN = re.compile(r"\d+-\d+(\.\d+)?\t(\d{1,18})-(\d{1,18})\t([^\t]*)(.*)")
_STACKED = re.compile(r"(?:\\.|[^|\\])+", re.DOTALL)
_NUMBERED = re.compile(r"(.*?(?<!\\)(?:\\\\)*)\[(\d+)\]", re.DOTALL)
_ESCAPE = re.compile(r"\\([\\\[\]|_;*tnrfb]|->)")
_ESCAPED = {"t": "\t", "n": "\n", "r": "\r", "f": "\f", "b": "\b"}
_LARGEST_GAP = 2**20


def detect(source: Source) -> bool:
    return source.head().lstrip().startswith("#FORMAT=WebAnno TSV 3")


def _unescape(text: str) -> str:
    return _ESCAPE.sub(lambda found: _ESCAPED.get(found[1], found[1]), text) if "\\" in text else text


def _characters(token: str, units: int) -> int:
    """How many characters the first UTF-16 code units of a token are."""
    packed = token.encode("utf-16-le")
    return len(packed[: 2 * max(units, 0)].decode("utf-16-le", "ignore")) + max(units - len(packed) // 2, 0)


@dataclass
class _Columns:
    """The columns of one layer, and the annotations found in them."""

    layer: Layer
    first: int
    _numbered: dict[str, int] = field(default_factory=dict)

    def add(self, cells: list[str], start: int, end: int, line: int) -> None:
        names = self.layer.features or [""]
        found: dict[str | int, dict[str, list[str]]] = {}
        for name, cell in zip(names, cells[self.first :], strict=False):
            if cell == "_" or (name.startswith("ROLE_") and found) or "." in name:
                continue
            for place, stacked in enumerate(_STACKED.findall(cell)):
                numbered = None if name.startswith("ROLE_") else _NUMBERED.fullmatch(stacked)
                value, key = numbered.groups() if numbered else (stacked, place)
                features = found.setdefault(key, {})
                if value not in ("*", "_") and not name.startswith("ROLE_"):
                    features[name] = [_unescape(value)]
        spans = self.layer.spans
        for key, features in found.items():
            if (
                at := self._numbered.setdefault(key, len(spans)) if isinstance(key, str) else len(spans)
            ) < len(spans):
                spans[at] = spans[at]._replace(start=min(start, spans[at].start), end=max(end, spans[at].end))
            else:
                spans.append(Span(start, end, features, line))


class _Text:
    """The document's text, built sentence by sentence. What stood between sentences becomes spaces."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self.parts: list[str] = []
        self.sentences = 0
        self._lines: list[str] = []
        self._sentence, self._start = "", 0
        self._token, self._token_at, self._token_begin, self._token_end = "", 0, 0, 0

    def add_line(self, line: str) -> None:
        self._lines.append(_unescape(line))

    @property
    def is_waiting(self) -> bool:
        """Whether a sentence has a text and no token yet."""
        return bool(self._lines)

    def _start_sentence(self, begin: int, line: int) -> None:
        after_tokens = len(self._sentence) - self._token_at - len(self._token)
        gap = begin - self._token_end - after_tokens
        gap = gap if 0 <= gap < _LARGEST_GAP else 1
        self._start += len(self._sentence) + gap
        self._sentence, self._lines = "\n".join(self._lines), []
        self._token, self._token_at, self._token_end = "", 0, begin
        self.parts += [" " * gap, self._sentence]
        self.sentences += 1
        if self._start + len(self._sentence) > limits.DOCUMENT_CHARACTERS:
            raise too_large(self._source, line)

    def token(self, written: str, begin: int, end: int, line: int) -> tuple[int, int]:
        if self._lines:
            self._start_sentence(begin, line)
        after = self._token_at + len(self._token)
        for token in (_unescape(written), written):
            at = after + max(begin - self._token_end, 0)
            if self._sentence.startswith(token, at) or (at := self._sentence.find(token, after)) >= 0:
                self._token, self._token_at, self._token_begin, self._token_end = token, at, begin, end
                return self._start + at, self._start + at + len(token)
        cause = f"the token {quote(written)} is not in its sentence, whose #Text= is {quote(self._sentence)}."
        raise InputError(self._source.name, line, cause)

    def part_of_token(self, begin: int, end: int) -> tuple[int, int]:
        at = self._start + self._token_at
        return (
            at + _characters(self._token, begin - self._token_begin),
            at + _characters(self._token, end - self._token_begin),
        )


def read(source: Source, context: ReadContext) -> Iterator[Document]:
    if not detect(source):
        raise InputError(source.name, 1, "not WebAnno TSV 3, whose first line is #FORMAT=WebAnno TSV 3.x.")
    text, width, number, line = _Text(source), 0, 0, ""
    columns: list[_Columns] = []
    for number, line in source.lines():
        if token := _TOKEN.fullmatch(line):
            begin, end, cells = int(token[2]), int(token[3]), token[5].split("\t")[1:]
            if len(cells) < width or "" in cells[:width]:
                refuse_if_cut_off(source, number, line)
                cause = f"the header names {width} columns after the token, but this line has fewer."
                raise InputError(source.name, number, cause)
            span = text.part_of_token(begin, end) if token[1] else text.token(token[4], begin, end, number)
            for one in columns:
                one.add(cells, *span, number)
                if len(one.layer.spans) > limits.DOCUMENT_ANNOTATIONS:
                    raise too_large(source, number)
        elif line.startswith("#Text="):
            text.add_line(line.removeprefix("#Text="))
        elif line.startswith("#T_SP="):
            type, *features = line.removeprefix("#T_SP=").rstrip().rstrip("|").split("|")
            if _layers.may_hold_mentions(type, context):
                columns.append(_Columns(Layer(type, features, []), width))
            else:
                _layers.note_unread(type, context)
            width += len(features) or 1
        elif line.startswith(("#T_RL=", "#T_CH=")):
            context.note("not_read", "Relations and chains are not read.", line=number)
        elif line.startswith("#FORMAT=") and text.sentences:
            raise InputError(
                source.name, number, "a second document starts here. Give each a file of its own."
            )
        elif line.strip() and not line.startswith("#"):
            refuse_if_cut_off(source, number, line)
            raise InputError(
                source.name, number, f"{quote(line)} is no token line, such as 1-1<tab>0-4<tab>Gout."
            )
    if text.is_waiting:
        raise InputError(source.name, number, "the last sentence has no tokens, so the file is cut off.")
    if text.sentences:
        document = Document(
            _inception.document_id(source), "".join(text.parts), line=1, sentences=text.sentences
        )
        layers = [
            one.layer._replace(
                features=[n for n in one.layer.features if "." not in n and not n.startswith("ROLE_")]
            )
            for one in columns
        ]
        _layers.annotate(document, layers, context)
        yield document


FORMAT = Format("webanno-tsv", detect, read)
