"""CoNLL: one token a line with its tag, and a blank line or a new sentence number after each sentence."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from corpusdx_ingest._base import Document, InputError
from corpusdx_ingest._files import Source
from corpusdx_ingest._formats._conll_columns import DOCUMENT_MARK, Columns, find_columns, is_blank
from corpusdx_ingest._formats._interface import Format, ReadContext
from corpusdx_ingest._formats._messages import (
    UNLABELLED,
    file_name,
    quote,
    refuse_if_cut_off,
    unreadable_line,
)
from corpusdx_ingest._formats._tags import TaggedText, TagScheme, is_outside, marked_tag

_HEADER = re.compile(r"token|word|text|tag|label|ner|entity", re.IGNORECASE)
_COLUMN_NAME = re.compile(r"(?:\w+[_ ])?(?:token|word|text|form|tag|label|ner|ne|class)s?", re.IGNORECASE)
_COMMENT = re.compile(r"#[ #\w]")
# CoNLL-U gives a contraction (1-2) beside its words, and words that the text does not have (1.1).
_NO_WORD = re.compile(r"\d+[-.]\d+\t")
_TOKEN, _BREAK, _DOCUMENT, _REMARK, _OTHER = "token", "break", "document", "remark", "other"


class _Row(NamedTuple):
    line: int
    kind: str
    text: str = ""
    """The whole line; for a document's mark, its id."""
    token: str = ""
    tag: str = ""


def detect(source: Source) -> bool:
    if source.head().lstrip().startswith(("<?xml", '{"')) or find_columns(source, {}) is None:
        return False
    name = file_name(source)
    return not (name.endswith(".txt") and any(source.sibling(name[:-3] + suffix) for suffix in ("ann", "a1")))


def _is_remark(line: str, found: tuple[str, str] | None, is_first: bool) -> bool:
    """Whether the line is a header or a comment, given the token and tag that it would have otherwise."""
    if found and (is_outside(found[1]) or marked_tag(found[1]) or found[0].startswith("##")):
        return False
    if is_first and re.fullmatch("sep=.", line):
        return True
    if is_first and (any(map(_COLUMN_NAME.fullmatch, found[1:])) if found else _HEADER.search(line)):
        return True
    return _COMMENT.match(line) is not None and not (found and "\t" in line and found[1])


def _rows(source: Source, columns: Columns) -> Iterator[_Row]:
    current, is_first, names = "", True, [""] * len(columns.groups)
    separator, width, token, tag = columns.separator, columns.width, columns.token, columns.tag
    is_simple = not (columns.groups or columns.tag_key or columns.header or width >= 10)
    is_special = re.compile('[#"\ufeff]|(?i:-DOCSTART-)' + ("|\t" if separator == " " else "")).search
    for number, line in source.lines():
        # Nearly every line is a token with all its columns, and needs none of the rules below.
        if (
            is_simple
            and not is_first
            and len(fields := line.split(separator)) == width
            and all(fields)
            and (written := fields[tag].strip())
            and not is_special(line)
        ):
            yield _Row(number, _TOKEN, line, fields[token].strip(), written)
            continue
        if ("-" in line[:4] or "#" in line or "DOCSTART" in line) and (mark := DOCUMENT_MARK.fullmatch(line)):
            name = (mark[1] or mark[2] or mark[4] or "").strip()
            # Some files name the document above each of its sentences.
            goes_on = mark["of_sentence"] and name and name == current
            yield _Row(number, _BREAK if goes_on else _DOCUMENT, name)
            current = name
            continue
        line = line.lstrip("\ufeff")
        fields = columns.fields(line) if line else []
        found = columns.token_and_tag(line, fields) if line else None
        if not (found and found[1]) and is_blank(line, columns.separator):
            # Where a column numbers the sentences, an empty row ends none.
            if not columns.groups:
                yield _Row(number, _BREAK)
            continue
        if line == columns.header or ((is_first or line[0] == "#") and _is_remark(line, found, is_first)):
            yield _Row(number, _REMARK, line)
            is_first = is_first and line[0] == "#"
            continue
        is_first = False
        if not found:
            yield _Row(number, _OTHER, line)
        elif not (columns.width >= 10 and columns.token == 1 and _NO_WORD.match(line)):
            for level, column in enumerate(columns.groups):
                at = column + (len(fields) - columns.width if column > columns.token else 0)
                if (name := "".join(fields[at : at + 1]).strip()) and name != names[level]:
                    yield _Row(number, _BREAK if level == len(names) - 1 else _DOCUMENT, name)
                    names[level] = name
            yield _Row(number, _TOKEN, line, *found)


def _survey(source: Source, columns: Columns) -> tuple[TagScheme, list[str]]:
    """The file's scheme of tags, and the ids of its first two document marks."""
    pairs: Counter[tuple[str, str]] = Counter()
    marks: list[str] = []
    row, untagged, before = _Row(0, _BREAK), None, ""
    for row in _rows(source, columns):
        if row.kind == _TOKEN:
            pairs[before, row.tag] += 1
        elif row.kind == _DOCUMENT and len(marks) < 2:
            # Tokens before the first mark are a document too.
            marks += ["", row.text] if pairs and not marks else [row.text]
        elif row.kind == _OTHER:
            untagged = untagged or row
        before = row.tag
    scheme = TagScheme(pairs)
    labels: Counter[str] = Counter()
    for text, count in scheme.uses.items():
        if (tag := scheme.tag(text)) and tag.label:
            labels[tag.label] += count
    last = scheme.tag(row.tag)
    label = last.label if last else ""
    is_short = labels[label] == 1 and any(
        other != label and (other.startswith(label) or label == UNLABELLED) for other in labels
    )
    if is_short or (row.kind in (_TOKEN, _OTHER) and not last):
        refuse_if_cut_off(source, row.line, row.text)
    if untagged and not labels:
        cause = f"{quote(untagged.text)} has no tag such as O or B-Disease, and no line marks a mention."
        raise InputError(source.name, untagged.line, cause)
    return scheme, marks


def _columns(source: Source, context: ReadContext) -> Columns:
    options, columns = context.options, find_columns(source, context.options)
    if columns is None:
        given = [
            key for key in ("token_column", "tag_column", "sentence_column", "tag_key") if options.get(key)
        ]
        hint = f" Check {' and '.join(given)}; columns count from 1." if given else ""
        cause = (
            f"not CoNLL: it needs a column of tokens, and one of tags such as O, B-Disease, I-Disease.{hint}"
        )
        raise InputError(source.name, 1, cause)
    if columns.has_other_tags and not options.get("tag_column") and not options.get("tag_key"):
        message = f"Several columns hold tags, and only column {columns.tag + 1} is read. See tag_column."
        if columns.tag_key:
            message = f"Several keys hold tags, and only {quote(columns.tag_key)} is read. See tag_key."
        context.report("several_tag_columns", "warning", message, line=1)
    if columns.groups and not options.get("sentence_column"):
        *outer, inner = (f"column {index + 1}" for index in columns.groups)
        message = f"A new value in {inner} starts a sentence" + "".join(
            f", and in {one} a document" for one in outer
        )
        context.note(
            "sentence_column", f"{message}. The reader option sentence_column names another, or 0 none."
        )
    return columns


def _describe(context: ReadContext, columns: Columns, scheme: str, has_documents: bool) -> None:
    key = f"the key {quote(columns.tag_key)} in " if columns.tag_key else ""
    context.note(
        "tag_scheme",
        f"Tokens are read from column {columns.token + 1}, and {scheme.upper()} tags from {key}column "
        f"{columns.tag + 1}. A tag that continues no mention starts one.",
    )
    if scheme == "io":
        message = (
            "The tags have no B- or I-, so a run of one label is one mention: "
            "two neighbours with one label cannot be told apart."
        )
        context.note("tags_without_prefix", message)
    if not has_documents and not context.options.get("sentences_as_documents"):
        context.note("sentences_as_documents", "The file marks no documents, so each sentence counts as one.")


def _documents(
    context: ReadContext, columns: Columns, scheme: TagScheme, scheme_name: str, has_documents: bool
) -> Iterator[Document]:
    text, count, own_id = None, 0, ""
    for row in _rows(context.source, columns):
        if row.kind == _TOKEN and (tag := scheme.tag(row.tag)):
            if text is None:
                count += 1
                name = own_id or f"{file_name(context.source)}:{count}"
                document = Document(
                    name, "", line=row.line, is_sentence=not has_documents, has_own_id=bool(own_id)
                )
                text = TaggedText(document, scheme_name, context)
            text.add(row.line, row.token, tag)
        elif row.kind == _BREAK and has_documents:
            if text:
                text.end_sentence()
        elif row.kind in (_DOCUMENT, _BREAK):
            if text and not text.is_empty:
                yield text.finish()
            text, own_id = None, row.text if has_documents else ""
        elif row.kind == _REMARK or _COMMENT.match(row.text):
            context.note("not_read", "Header and comment lines are not read.", line=row.line)
        else:
            document_id = text.document.id if text else None
            unreadable_line(context, row.line, row.text, "a token with its tag", document_id)
    if text and not text.is_empty:
        yield text.finish()


def read(source: Source, context: ReadContext) -> Iterator[Document]:
    columns = _columns(source, context)
    scheme, marks = _survey(source, columns)
    by_sentence = context.options.get("sentences_as_documents")
    has_documents = bool(marks) and not by_sentence
    scheme_name = context.options.get("tag_scheme") or scheme.name
    _describe(context, columns, scheme_name, has_documents)
    for document in _documents(context, columns, scheme, scheme_name, has_documents):
        if marks == [""] and by_sentence is None and (document.sentences or 0) > 1:
            message = (
                f"A single document mark heads all {document.sentences:,} sentences, so figures per document "
                "and the search for shared documents treat them as one. The reader option "
                "sentences_as_documents=true makes each a document; false keeps them as one."
            )
            context.report("one_document_mark", "warning", message, line=document.line)
        yield document


FORMAT = Format("conll", detect, read, (".conll", ".iob", ".iob1", ".iob2", ".iobes", ".bio", ".bioes"))
