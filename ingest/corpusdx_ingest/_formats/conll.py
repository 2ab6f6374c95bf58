"""CoNLL: one token a line with its tag, and a blank line after each sentence.

The text is the tokens, joined by spaces. A tag that cannot continue the open mention starts a new one, in
every scheme, so that the scheme decides only what is reported.
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from corpusdx_ingest._base import Annotation, Document, InputError, limits
from corpusdx_ingest._files import Source
from corpusdx_ingest._formats._conll_columns import DOCUMENT_MARK, Columns, find_columns, is_blank
from corpusdx_ingest._formats._interface import Format, ReadContext
from corpusdx_ingest._formats._messages import (
    UNLABELLED,
    file_name,
    quote,
    refuse_if_cut_off,
    too_large,
    unreadable_line,
)

# BILOU and BMES are BIOES in other letters.
_LETTERS = {"L": "E", "U": "S", "M": "I"}
_HEADER = re.compile(r"token|word|text|tag|label|ner|entity", re.IGNORECASE)
_BREAK, _DOCUMENT, _OTHER = "break", "document", "other"


class _Row(NamedTuple):
    line: int
    kind: str
    """The tag's letter (B, I, O, E or S), or `_BREAK`, `_DOCUMENT` or `_OTHER`."""
    text: str = ""
    label: str = ""


def detect(source: Source) -> bool:
    if source.head().lstrip().startswith(("<?xml", '{"')) or find_columns(source, {}) is None:
        return False
    name = file_name(source)
    return not (name.endswith(".txt") and any(source.sibling(name[:-3] + suffix) for suffix in ("ann", "a1")))


def _rows(source: Source, columns: Columns) -> Iterator[_Row]:
    current = ""
    for number, line in source.lines():
        if ("-" in line[:4] or "#" in line or "DOCSTART" in line) and (mark := DOCUMENT_MARK.fullmatch(line)):
            name = (mark[1] or mark[2] or mark[4] or "").strip()
            # Some files name the document above each of its sentences.
            goes_on = mark["of_sentence"] and name and name == current
            yield _Row(number, _BREAK if goes_on else _DOCUMENT, name)
            current = name
        elif line and (found := columns.token_and_tag(line.lstrip("\ufeff") or " ")):
            token, tag = found
            yield _Row(
                number, _LETTERS.get(tag[0], tag[0]), token, "" if tag == "O" else tag[2:] or UNLABELLED
            )
        else:
            yield _Row(number, _BREAK if is_blank(line, columns.separator) else _OTHER, line)


def _is_remark(row: _Row) -> bool:
    is_header = row.line == 1 and _HEADER.search(row.text) is not None
    return is_header or re.match(r"#[ #\w]", row.text) is not None


def _survey(source: Source, columns: Columns) -> tuple[bool, str]:
    """Whether the file marks documents, and the scheme that most of its mentions follow."""
    has_documents, label, starts, ends = False, "", {"B": 0, "I": 0}, 0
    labels: Counter[str] = Counter()
    row, untagged = _Row(0, _BREAK), None
    for row in _rows(source, columns):
        has_documents = has_documents or row.kind == _DOCUMENT
        if row.kind in starts and row.label != label:
            starts[row.kind] += 1
        elif row.kind == _OTHER and not _is_remark(row):
            untagged = untagged or row
        ends += row.kind in ("E", "S")
        if label := row.label:
            labels[label] += 1
    is_short = labels[label] == 1 and any(
        other != label and (other.startswith(label) or label == UNLABELLED) for other in labels
    )
    if is_short or (row.kind == _OTHER and not _is_remark(row)):
        refuse_if_cut_off(source, row.line, row.text)
    if untagged and not +labels:
        cause = f"{quote(untagged.text)} has no tag such as O or B-Disease, and no line marks a mention."
        raise InputError(source.name, untagged.line, cause)
    if 2 * ends > starts["B"] + starts["I"]:
        return has_documents, "bioes"
    # IOB1 has B only between two mentions of one label.
    return has_documents, "iob1" if starts["I"] > 20 * starts["B"] else "iob2"


@dataclass
class _Builder:
    """Builds one document, token by token."""

    document: Document
    scheme: str
    context: ReadContext
    tokens: list[str] = field(default_factory=list)
    length: int = -1
    sentences: int = 0
    is_in_sentence: bool = False
    open: Annotation | None = None

    def _invalid(self, line: int | None, cause: str) -> None:
        message = f"{cause} This is not valid {self.scheme.upper()}."
        self.context.report("invalid_tag", "warning", message, line=line, document_id=self.document.id)

    def _close(self) -> None:
        if self.open and self.scheme == "bioes":
            self._invalid(
                self.open.line, f"The {self.open.label} mention has no E tag; it ends where its tags do."
            )
        self.open = None

    def end_sentence(self) -> None:
        self._close()
        self.is_in_sentence = False

    def add(self, row: _Row) -> None:
        self.sentences += not self.is_in_sentence
        self.is_in_sentence = True
        start = self.length + 1
        self.length = start + len(row.text)
        self.tokens.append(row.text)
        mention = self.open
        if mention and row.kind in ("I", "E") and row.label == mention.label:
            mention.fragments[0] = (mention.fragments[0][0], self.length)
        else:
            self._close()
            if row.label:
                if row.kind in ("I", "E") and self.scheme != "iob1":
                    tag = f"{row.kind}-{row.label} on {quote(row.text)}"
                    self._invalid(row.line, f"{tag} continues no mention, so it starts one.")
                self.open = Annotation(row.label, [(start, self.length)], line=row.line)
                self.document.annotations.append(self.open)
        if row.kind in ("E", "S"):
            self.open = None
        if self.length > limits.DOCUMENT_CHARACTERS or len(self.tokens) > limits.DOCUMENT_TOKENS:
            raise too_large(self.context.source, self.document.line)

    def finish(self) -> Document:
        self._close()
        document = self.document
        document.text, document.sentences = " ".join(self.tokens), self.sentences
        for annotation in document.annotations:
            annotation.text = document.text[slice(*annotation.fragments[0])]
        return document


def _columns(source: Source, context: ReadContext) -> Columns:
    columns = find_columns(source, context.options)
    if columns is None:
        is_given = context.options.get("token_column") or context.options.get("tag_column")
        hint = " Check token_column and tag_column, which count from 1." if is_given else ""
        cause = (
            f"not CoNLL: it needs a column of tokens, and one of tags such as O, B-Disease, I-Disease.{hint}"
        )
        raise InputError(source.name, 1, cause)
    if columns.has_other_tags and not context.options.get("tag_column"):
        message = f"Several columns hold tags, and only column {columns.tag + 1} is read. See tag_column."
        context.report("several_tag_columns", "warning", message, line=1)
    return columns


def read(source: Source, context: ReadContext) -> Iterator[Document]:
    columns = _columns(source, context)
    has_documents, scheme = _survey(source, columns)
    scheme = context.options.get("tag_scheme") or scheme
    context.note(
        "tag_scheme",
        f"Tokens are read from column {columns.token + 1}, and {scheme.upper()} tags from column "
        f"{columns.tag + 1}. A tag that continues no mention starts one.",
    )
    if not has_documents:
        context.note("sentences_as_documents", "The file marks no documents, so each sentence counts as one.")
    builder, count, own_id = None, 0, ""
    for row in _rows(source, columns):
        if row.kind == _DOCUMENT or (row.kind == _BREAK and not has_documents):
            if builder:
                yield builder.finish()
            builder, own_id = None, row.text if row.kind == _DOCUMENT else ""
        elif row.kind == _BREAK:
            if builder:
                builder.end_sentence()
        elif row.kind != _OTHER:
            if builder is None:
                count += 1
                name = own_id or f"{file_name(source)}:{count}"
                document = Document(
                    name, "", line=row.line, is_sentence=not has_documents, has_own_id=bool(own_id)
                )
                builder = _Builder(document, scheme, context)
            builder.add(row)
        elif _is_remark(row):
            context.note("not_read", "Header and comment lines are not read.", line=row.line)
        else:
            document_id = builder.document.id if builder else None
            unreadable_line(context, row.line, row.text, "a token with its tag", document_id)
    if builder:
        yield builder.finish()


FORMAT = Format("conll", detect, read, (".conll", ".iob", ".iob1", ".iob2", ".iobes", ".bio", ".bioes"))
