"""PubTator: `id|t|title` and `id|a|abstract`, then one tab-separated line for each mention or relation."""

import re
from collections.abc import Iterator
from itertools import islice

from corpusdx_ingest._base import Annotation, Document, InputError, Passage, limits
from corpusdx_ingest._files import Source, SourcePart
from corpusdx_ingest._formats._interface import Format, ReadContext
from corpusdx_ingest._formats._messages import (
    ends_with_line_end,
    file_name,
    quote,
    refuse_if_cut_off,
    too_large,
    unreadable_line,
)
from corpusdx_ingest._ids import is_snp, looks_like_identifier

RELATIONS_UNREAD = "Relations are not read."
COLUMNS_UNREAD = "Columns after the identifier are not read."

_TEXT = re.compile(r"[\ufeff ]*([^|\t]{1,200})\|([a-zA-Z]|title|abstract)\|")
_TITLE_BYTES = re.compile(rb"\n[\w.-]{1,200}\|t\|")
_MENTION = re.compile(r"[^\t]+(?:\t[^\t]*){3}")
# Not T, A or T1, which other formats put before a mention's offsets, nor an offset that is missing.
_RELATION = re.compile(r"(?i)\s*+(?!(?:nan?|n/a|none|null|nil|undefined)\s*$)[^\W\d]\D")
_SPACED = re.compile(r"(\S+)\s+(\d{1,9})\s+(\d{1,9})\s+(.+)")
_TYPES = {"t": "title", "a": "abstract"}
_KINDS = {*_TYPES, *_TYPES.values()}
_LINES_BEFORE_TEXT = 2


def detect(source: Source) -> bool:
    head = source.head().lstrip()
    if head.startswith(("<", "{", "[")) or file_name(source).lower().endswith(".md"):
        return False
    # A file cut from a larger one may start with the last mentions of a document.
    lines = (line for line in re.split(r"[\r\n]+", head) if line.strip() and not line.startswith("#"))
    texts = (_TEXT.match(line) for line in lines if not _MENTION.match(line) or _TEXT.match(line))
    return any(text and text[2].lower() in _KINDS for text in islice(texts, _LINES_BEFORE_TEXT + 1))


def split(source: Source, size: int) -> list[Source]:
    """Cut a plain UTF-8 file between documents, into parts of about `size` bytes. Others stay whole."""
    import numpy as np

    with source.path.open("rb") as stream:
        is_plain = stream.read(2) != b"\x1f\x8b"
        total = stream.seek(0, 2)
        if not is_plain or total <= size or source.encoding not in ("utf-8", "utf-8-sig"):
            return [source]
        parts: list[Source] = []
        start, line = 0, 1
        while start < total:
            stream.seek(start)
            block = stream.read(size + 2**16)
            while not (title := _TITLE_BYTES.search(block, size)) and start + len(block) < total:
                if len(block) > size + limits.DOCUMENT_CHARACTERS or not (more := stream.read(len(block))):
                    return [source]
                block += more
            length = title.start() + 1 if title else len(block)
            parts.append(SourcePart(source.path, source.name, start, start + length, line))
            line += int(np.count_nonzero(np.frombuffer(block, np.uint8, length) == ord("\n")))
            if b"\r" in block:
                line += block.count(b"\r", 0, length) - block.count(b"\r\n", 0, length)
            start += length
    return parts


def empty_document(name: str, line: int | None = None) -> Document:
    return Document(name, "", [], [], line, {"pmid": name} if name.isdigit() and name.isascii() else {})


class _Block:
    """The document being read."""

    def __init__(self, source: Source, name: str, line: int) -> None:
        self._source = source
        self._parts: list[str] = []
        self._length = 0
        self.text_line = line
        self.document = empty_document(name, line)

    def add_text(self, text: str, kind: str | None, line: int) -> None:
        """Add a passage, or with no `kind`, more of the last one."""
        start = self._length + (line != self.document.line)
        self.text_line = line
        if text:
            self._parts += (" " * (start - self._length), text)
            self._length = start + len(text)
            if kind:
                self.document.passages.append(Passage(kind, start, self._length))
            else:
                self.document.passages[-1].end = self._length
        if self._length > limits.DOCUMENT_CHARACTERS or len(self._parts) > limits.DOCUMENT_ANNOTATIONS:
            raise too_large(self._source, self.document.line)

    def with_text(self) -> Document:
        if self._parts:
            self.document.text += "".join(self._parts)
            self._parts.clear()
        return self.document


def read(source: Source, context: ReadContext) -> Iterator[Document]:
    block: _Block | None = None
    key, has_tabs = None, False
    annotations: list[Annotation] = []
    number = last_allowed = unread = 0
    line = ""
    for number, line in source.lines():
        fields = line.split("\t")
        if fields[0] == key and len(fields) > 5 and not has_tabs and number < last_allowed:
            try:
                span = (int(fields[1]), int(fields[2]))
            except ValueError:
                pass
            else:
                annotations.append(
                    Annotation(fields[4].strip(), [span], fields[3], fields[5] or None, number)
                )
                if len(fields) > 6:
                    _read_extra_columns(annotations[-1], fields[6:], context)
                continue
        if not line or line.isspace():
            continue
        if block and len(annotations) > limits.DOCUMENT_ANNOTATIONS:
            raise too_large(source, block.document.line)
        if start := _TEXT.match(line):
            name, kind = start[1].strip(), _TYPES.get(start[2].lower(), start[2])
            if block is None or name != key or kind == "title" or annotations:
                if block:
                    yield block.with_text()
                block = _Block(source, name, number)
                key, annotations, has_tabs = name, block.document.annotations, False
                last_allowed = number + limits.DOCUMENT_ANNOTATIONS
            block.add_text(line[start.end() :], kind, number)
            has_tabs = has_tabs or len(fields) > 1
        elif line.startswith("#") and len(fields) < 5:
            context.note("not_read", "Comment lines are not read.", line=number)
        elif block and number == block.text_line + 1 and _is_prose(line, block.document):
            block.add_text(line, None, number)
            message = f"{quote(line)} is taken as the rest of the text on the line before."
            context.report("line_repaired", "warning", message, line=number, document_id=key)
        elif not (block and _other_line(block.with_text(), line, number, context)):
            expected = f"a text, or a mention or relation of document {key}" if key else "a title (id|t|text)"
            unreadable_line(context, number, line, expected, key)
            unread = number
    if block is None:
        raise InputError(source.name, 1, "no PubTator document: no line starts as id|t|title.")
    if not isinstance(source, SourcePart) or source.end == source.path.stat().st_size:
        _check_end(source, context, block.document, number, line, unread == number)
    yield block.with_text()


def is_extra_identifier(field: str) -> bool:
    """Whether a column after the identifier holds another one, and not the parts of a composite mention."""
    return is_snp(field := field.strip()) or looks_like_identifier(field)


def _read_extra_columns(annotation: Annotation, fields: list[str], context: ReadContext) -> None:
    for field in filter(None, map(str.strip, fields)):
        # tmVar 2 gives a variant's dbSNP number a column of its own.
        if is_snp(field):
            link = annotation.link or ""
            if not (is_snp(link) and re.findall(r"\d+", link) == re.findall(r"\d+", field)):
                annotation.link = ";".join(filter(None, (annotation.link, field)))
        elif is_extra_identifier(field):
            message = f"Columns after the sixth have identifiers such as {quote(field)}, and are not read."
            context._report_once("identifiers_not_read", "warning", message, annotation.line)
        else:
            context.note("not_read", COLUMNS_UNREAD, line=annotation.line)


def is_relation_type(field: str) -> bool:
    """Whether a line with this second field is a relation."""
    return _RELATION.match(field) is not None


def _is_prose(line: str, document: Document) -> bool:
    is_of_document = line.lstrip().startswith(document.id) or document.id.startswith(line)
    return bool(document.passages) and "\t" not in line and not is_of_document


def _other_line(document: Document, line: str, number: int, context: ReadContext) -> bool:
    """Read a relation, or a mention line of an unusual shape. False if the line is neither."""
    fields = line.split("\t")
    if len(fields) < 4 and (spaced := _SPACED.fullmatch(line.strip())) and spaced[1] == document.id:
        mention = document.text[int(spaced[2]) : min(int(spaced[3]), int(spaced[2]) + len(line))]
        if not mention or not spaced[4].startswith(mention + " "):
            return False
        fields = [*spaced.groups()[:3], mention, *spaced[4][len(mention) :].split(None, 1)]
        message = "The line has spaces in place of tabs; its mention is taken from its span."
        context.report("line_repaired", "warning", message, line=number, document_id=document.id)
    if fields[0].strip() != document.id or len(fields) < 4:
        return False
    try:
        start, end = int(fields[1]), int(fields[2])
    except ValueError:
        if is_relation := is_relation_type(fields[1]):
            context.note("not_read", RELATIONS_UNREAD, line=number)
        return is_relation
    cut = document.text[start : min(end, start + len(line))] if 0 <= start < end else ""
    width = cut.count("\t") + 1
    if "\t".join(fields[3 : 3 + width]) != cut:
        width = 1
    label, link, *extra = [*fields[3 + width :], "", ""]
    mention = "\t".join(fields[3 : 3 + width])
    document.annotations.append(Annotation(label.strip(), [(start, end)], mention, link or None, number))
    _read_extra_columns(document.annotations[-1], extra, context)
    return True


def _check_end(
    source: Source, context: ReadContext, document: Document, number: int, line: str, is_unreadable: bool
) -> None:
    """Refuse the file, or warn, if its last line looks cut off. PubTator has no end mark to check."""
    *earlier, last = document.annotations[-2:] or [Annotation("", [])]
    is_mention = last.line == number
    if is_unreadable or (is_mention and not last.label):
        refuse_if_cut_off(source, number, line)
    if is_mention:
        # A mention that lacks the identifier of the one before, or part of a MeSH id.
        is_short = bool(earlier and earlier[0].link and not last.link) or bool(
            re.search(r"\b[CD]\d{0,5}$", last.link or "")
        )
    else:
        is_short = _TEXT.match(line) is not None and not line.rstrip().endswith((".", "?", "!", "|"))
    if is_short and not ends_with_line_end(source):
        message = f"The last line, {quote(line)}, has no line end and looks short: the file may be cut off."
        context.report("possibly_cut_off", "warning", message, line=number, document_id=document.id)


FORMAT = Format("pubtator", detect, read, (".pubtator", ".pubtator.txt"))
