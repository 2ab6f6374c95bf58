"""The fast reader for BioC XML as libraries write it: it matches patterns, and builds no tree.

It takes only the usual elements in their usual order, and only what is well-formed. Comments, CDATA,
namespaces, sentences and any fault are left to the XML parser.
"""

import re
from collections.abc import Iterator
from typing import Any

from corpusdx_ingest._base import Annotation, limits
from corpusdx_ingest._files import Source
from corpusdx_ingest._formats._bioc_document import ANNOTATIONS, Builder, xml_infons
from corpusdx_ingest._formats._bioc_infons import Meaning
from corpusdx_ingest._formats._records import LINE, Record


def _pattern(written: str) -> re.Pattern[str]:
    """Compile a pattern in which `~` stands for white space between tags, and `VALUE` for an attribute's."""
    value = r"""(?:"[^"<&\t\n]*+"|'[^'<&\t\n]*+')"""
    return re.compile(written.replace("~", r"[ \n\t]*+").replace("VALUE", value))


_INFONS = "(?:~<infon key=VALUE(?:>[^<]*+</infon>| ?/>))*+"
_RELATIONS = (
    f"(?:~<relation(?: id=VALUE)?>{_INFONS}(?:~<node refid=VALUE(?: role=VALUE)? ?/>)*+~</relation>)*+"
)
_NUMBER = "[0-9]{1,9}"
_START = _pattern(
    r"""(?:<\?xml version=(["'])1\.0\1(?: encoding=(["'])[A-Za-z][-A-Za-z0-9]*\2)?"""
    r"""(?: standalone=(["'])(?:yes|no)\3)? ?\?>)?"""
    r"""~(?:<!DOCTYPE collection SYSTEM (["'])[\w.]*\4>)?~<collection>"""
    rf"(?:~<(source|date|key)(?:>[^<]*+</\5>| ?/>))*+{_INFONS}"
)
_DOCUMENT = _pattern(f"~()<document>~<id>([^<]*+)</id>({_INFONS})")
_PASSAGE = _pattern(f"~()<passage>({_INFONS})~<offset>({_NUMBER})</offset>(?:~<text>([^<]*+)</text>)?")
_ANNOTATION = _pattern(
    f"~()<annotation(?: id=VALUE)?>({_INFONS})"
    rf"""(?:~<location offset=(["'])({_NUMBER})\3 length=\3({_NUMBER})\3 ?/>)?((?:~<location [^<]*+)*+)"""
    "~<text>([^<]*+)</text>~</annotation>"
)
_LOCATION = _pattern(
    rf"""~<location (?:offset=(["'])({_NUMBER})\1 length=\1({_NUMBER})\1"""
    rf"""|length=(["'])({_NUMBER})\4 offset=\4({_NUMBER})\4) ?/>~"""
)
_PASSAGE_END = _pattern(f"({_RELATIONS})~</passage>")
_DOCUMENT_END = _pattern(f"({_RELATIONS})~</document>")
_END = _pattern("~</collection>~")
_INFON = _pattern("<infon key=(VALUE)(?:>([^<]*+)| ?/>)")

_ENTITIES = {"lt": "<", "gt": ">", "amp": "&", "quot": '"', "apos": "'"}
_REFERENCE = re.compile(r"&(?:(lt|gt|amp|quot|apos)|#([0-9]{1,7})|#x([0-9a-fA-F]{1,6}));|&")
_CONTROLS = bytes(code for code in range(32) if chr(code) not in "\t\n")
_BLOCK = 2**18
_MOST_INFONS_REMEMBERED = 2**14


class IrregularError(Exception):
    """The rest of the file needs the XML parser."""


def _character(reference: re.Match[str]) -> str:
    name, decimal, hexadecimal = reference.groups()
    if name:
        return _ENTITIES[name]
    code = int(decimal) if decimal else int(hexadecimal or "0", 16)
    if code in (9, 10, 13) or 32 <= code < 0xD800 or 0xE000 <= code < 0xFFFE or 0xFFFF < code < 0x110000:
        return chr(code)
    raise IrregularError


def _unescaped(text: str) -> str:
    return _REFERENCE.sub(_character, text) if "&" in text else text


def _infons(written: str) -> dict[str, str]:
    return xml_infons((key[1:-1], _unescaped(value)) for key, value in _INFON.findall(written))


def _spans(written: str) -> list[tuple[int, int]]:
    spans, at = [], 0
    while at < len(written):
        if not (location := _LOCATION.match(written, at)):
            raise IrregularError
        start, at = int(location[2] or location[6]), location.end()
        spans.append((start, start + int(location[3] or location[5])))
    return spans


def _chunks(source: Source) -> Iterator[str]:
    """The file's text in pieces that end with a document; the last is what follows the documents."""
    most, rest = min(limits.XML_RECORD_BYTES // 4, limits.XML_TEXT_BYTES // 4, limits.RECORD_NODES), ""
    with source.open_text() as stream:
        while block := stream.read(_BLOCK):
            text = rest + block
            data = text.encode()
            is_illegal = "]]>" in text or "\ufffe" in text or "\uffff" in text
            if is_illegal or len(data.translate(None, _CONTROLS)) < len(data):
                raise IrregularError
            *documents, rest = text.split("</document>")
            if max(map(len, [*documents, rest])) > most:
                raise IrregularError
            yield from (f"{document}</document>" for document in documents)
    yield rest


class _Scanner:
    """Goes through one chunk after another, and keeps count of the lines."""

    def __init__(self, builder: Builder) -> None:
        self._builder = builder
        self._meanings: dict[str, Meaning] = {}
        self._text, self._at, self._counted, self._line = "", 0, 0, 1

    def start(self, chunk: str) -> None:
        self._line += self._text.count("\n", self._counted)
        self._text, self._at, self._counted = chunk, 0, 0

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self._text, self._at):
            self._at = found.end()
        return found

    def require(self, pattern: re.Pattern[str]) -> re.Match[str]:
        if found := self.take(pattern):
            return found
        raise IrregularError

    def _line_at(self, place: int) -> int:
        self._line += self._text.count("\n", self._counted, place)
        self._counted = place
        return self._line

    def _finish(self, fields: dict[Any, Any], end: re.Pattern[str]) -> dict[Any, Any]:
        """Add the annotations and relations with which a passage or a document ends."""
        annotations = fields[ANNOTATIONS] = []
        while found := _ANNOTATION.match(self._text, self._at):
            self._at, line = found.end(), self._line_at(found.start(1))
            _, infons, _, offset, length, more, text = found.groups()
            label, link, is_part = self._meanings.get(infons) or self._meaning(infons, line)
            spans = [(start := int(offset), start + int(length))] if offset else []
            if more:
                spans += _spans(more)
            annotations.append(Annotation(label, spans, _unescaped(text), link, line, None, is_part))
        if _unescaped(self.require(end)[1]):
            fields["relations"] = [{}]
        return fields

    def _meaning(self, infons: str, line: int) -> Meaning:
        if len(self._meanings) > _MOST_INFONS_REMEMBERED:
            self._meanings.clear()
        meaning = self._meanings[infons] = self._builder.infons.meaning(_infons(infons), line)
        return meaning

    def document(self) -> dict[Any, Any]:
        head = self.require(_DOCUMENT)
        fields: dict[Any, Any] = {
            LINE: self._line_at(head.start(1)),
            "id": _unescaped(head[2]),
            "infons": _infons(head[3]),
        }
        passages = fields["passages"] = []
        while found := self.take(_PASSAGE):
            passage = {
                "infons": _infons(found[2]),
                "offset": int(found[3]),
                "text": _unescaped(found[4] or ""),
            }
            passages.append(self._finish({LINE: self._line_at(found.start(1)), **passage}, _PASSAGE_END))
        return self._finish(fields, _DOCUMENT_END)


def records(source: Source, builder: Builder) -> Iterator[Record]:
    """The file's documents. Raises `IrregularError` at the first place that is not plain."""
    scanner = _Scanner(builder)
    for index, chunk in enumerate(_chunks(source)):
        scanner.start(chunk)
        if not index:
            _unescaped(scanner.require(_START)[0])
        if chunk.endswith("</document>"):
            fields = scanner.document()
            yield Record(fields, source.name, fields[LINE])
        elif scanner.require(_END).end() < len(chunk):
            raise IrregularError
