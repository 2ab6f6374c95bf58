"""The texts of a pile's file, one after another. What cannot be read is named, and the reading goes on."""

import json
import lzma
import re
import shutil
import tarfile
import zipfile
import zlib
from collections import deque
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import PurePosixPath
from typing import IO, NamedTuple

import pyarrow as pa
import pyarrow.parquet as pq

from corpusdx_ingest._base import InputError, limits, storable
from corpusdx_ingest._files import is_ignored, scratch_folder
from corpusdx_ingest._formats import ReadContext, formats
from corpusdx_ingest._pile.files import PileFile, classify
from corpusdx_ingest._pile.source import PileSource

NO_TEXT = "The record is not valid, or has no text."

_DAMAGE = (
    OSError,
    EOFError,
    UnicodeError,
    pa.ArrowException,
    tarfile.TarError,
    zipfile.BadZipFile,
    zlib.error,
    lzma.LZMAError,
)
_BLOCK = 2**18
_LEAST_STRETCH = 2**17
_ROWS = 64
_RECORD_TAGS = {
    "pubmed": re.compile(r"<(/?)Pubmed(?:Book)?Article>"),
    "jats": re.compile(r"<(/?)article(?:\s[^<>]*)?>"),
}
_IDS = {
    "pubmed": re.compile(r"<PMID[^>]*>\s*(\d+)"),
    "jats": re.compile(r"<article-id[^>]*>\s*([^<\s]+)"),
}
_ABSTRACT = re.compile(r"<(ArticleTitle|Abstract)(?:\s[^<>]*)?>(.*?)</\1>", re.DOTALL)


class Text(NamedTuple):
    file: str
    line: int
    """Where it starts; in Parquet, the number of its row."""
    id: str | None
    text: str
    is_stretch: bool = False
    """Whether it is a stretch of lines in a text file, which may hold many records."""


class Broken(NamedTuple):
    file: str
    line: int | None
    message: str


Items = Iterator[Text | Broken]


def _record(file: PileFile, line: int, record: object) -> Text | Broken:
    if isinstance(record, dict):
        parts = [part for column in file.text_columns if isinstance(part := record.get(column), str)]
        if parts:
            id = record.get(file.id_column)
            return Text(file.name, line, None if id is None else str(id), " ".join(parts))
    return Broken(file.name, line, NO_TEXT)


def _json_lines(file: PileFile, source: PileSource) -> Items:
    with source.open_leniently(source.unicode_encoding()) as stream:
        number = 1
        for line in iter(partial(stream.readline, limits.LINE_CHARACTERS), ""):
            if not line.isspace():
                try:
                    record = json.loads(line, strict=False)
                except (ValueError, RecursionError):
                    record = None
                yield _record(file, number, record)
            number += line.endswith("\n")


def _parquet_rows(file: PileFile, source: PileSource) -> Items:
    columns = [*file.text_columns, *filter(None, [file.id_column])]
    with source.packed() as stream, pq.ParquetFile(stream, buffer_size=_BLOCK, pre_buffer=False) as table:
        first = 1
        for group in range(table.num_row_groups):
            number, first = first, first + table.metadata.row_group(group).num_rows
            try:
                for batch in table.iter_batches(_ROWS, [group], columns, use_threads=False):
                    for row in batch.to_pylist():
                        yield _record(file, number, row)
                        number += 1
            except _DAMAGE as error:
                yield Broken(file.name, number, f"The rows up to {first - 1} cannot be read: {error}")


def _article(file: PileFile, line: int, xml: str) -> Text:
    id = _IDS[file.kind].search(xml)
    text = " ".join(part for _, part in _ABSTRACT.findall(xml)) if file.kind == "pubmed" else xml
    return Text(file.name, line, id[1] if id else None, text)


def _articles(file: PileFile, source: PileSource) -> Items:
    """A parser would end at the first fault, so records are cut at their tags. The scan removes markup."""
    unclosed = "The record has no end tag. What it has was scanned."
    held, line, is_open = "", 1, False
    with source.open_leniently(source.encoding) as stream:
        for block in iter(partial(stream.read, _BLOCK), ""):
            searched, held, start = max(held.rfind("<"), is_open), held + block, 0
            for tag in _RECORD_TAGS[file.kind].finditer(held, searched):
                if is_open:
                    yield _article(file, line, held[start : tag.start()])
                    if not tag[1]:
                        yield Broken(file.name, line, unclosed)
                end = tag.end() if tag[1] else tag.start()
                line, start, is_open = line + held.count("\n", start, end), end, not tag[1]
            held = held[start:]
            if len(held) > limits.DOCUMENT_CHARACTERS:
                raise InputError(file.name, line, "a record is too long.")
    if is_open:
        yield _article(file, line, held)
        yield Broken(file.name, line, unclosed)


def _stretch_sizes(longest: int) -> tuple[int, int]:
    """The length of a stretch, and of its overlap with the next, in which any test document fits."""
    return max(_LEAST_STRETCH, 16 * longest), 2 * longest


def _stretches(file: PileFile, source: PileSource, longest: int) -> Items:
    """A text file may be one text or millions."""
    (size, overlap), held, line = _stretch_sizes(longest), "", 1
    with source.open_leniently(source.encoding) as stream:
        for block in iter(partial(stream.read, size), ""):
            text = held + block
            yield Text(file.name, line, None, text, is_stretch=True)
            held = text[-overlap:]
            line += text.count("\n", 0, len(text) - len(held))


def _documents(file: PileFile, source: PileSource, longest: int) -> Items:
    """Sentences that stand for documents are joined into stretches, or they would hide every abstract."""
    options = {"fields": {"text": file.text_columns[0]}} if file.text_columns else {}
    (size, overlap), sentences, length = _stretch_sizes(longest), deque[tuple[int, str]](), 0

    def joined() -> Text:
        (first, _), (last, _) = sentences[0], sentences[-1]
        lines = f"{first}-{last}" if last > first else None
        return Text(file.name, first, lines, " ".join(text for _, text in sentences))

    fault = None
    try:
        for number, one in enumerate(formats()[file.kind].read(source, ReadContext(source, options)), 1):
            if not one.is_sentence:
                yield Text(file.name, one.line or number, one.id if one.has_own_id else None, one.text)
                continue
            sentences.append((one.line or number, one.text))
            if (length := length + len(one.text)) > size:
                yield joined()
                while length - len(sentences[0][1]) > overlap:
                    length -= len(sentences.popleft()[1])
    except (InputError, *_DAMAGE) as error:
        fault = error
    if sentences:
        yield joined()
    if fault:
        raise fault


def _members(file: PileFile, source: PileSource) -> Iterator[tuple[str, IO[bytes]]]:
    if file.name.lower().endswith(".zip"):
        with source.packed() as stream, zipfile.ZipFile(stream) as zipped:
            yield from ((one.filename, zipped.open(one)) for one in zipped.infolist() if not one.is_dir())
        return
    with source.open() as stream, tarfile.open(fileobj=stream, mode="r|*") as tar:
        while member := tar.next():
            if member.isfile() and (content := tar.extractfile(member)):
                yield member.name, content
            # tarfile would remember every member.
            tar.members.clear()  # type: ignore[attr-defined]


def _archived(file: PileFile, source: PileSource, longest: int, text_columns: Sequence[str]) -> Items:
    """One member at a time is unpacked, to a temporary file."""
    with scratch_folder() as scratch:
        for name, content in _members(file, source):
            if any(map(is_ignored, PurePosixPath(name).parts)):
                continue
            with (path := scratch / "member").open("wb") as copy:
                shutil.copyfileobj(content, copy)
            full_name = storable(f"{file.name}/{name}")
            try:
                member = classify(path, full_name, text_columns)
            except InputError as error:
                yield Broken(full_name, None, f"It was not scanned: {error.cause}")
                continue
            if member.kind == "archive":
                member = member._replace(
                    kind="skipped", why_skipped="An archive in an archive is not scanned."
                )
            yield from texts(member, member.source(), longest, text_columns)


def texts(file: PileFile, source: PileSource, longest: int, text_columns: Sequence[str]) -> Items:
    """The file's texts and broken records. `longest` is the length of the longest text that is sought."""
    readers = {"jsonl": _json_lines, "parquet": _parquet_rows, "pubmed": _articles, "jats": _articles}
    if file.kind == "skipped":
        items: Items = iter([Broken(file.name, None, file.why_skipped)] if file.why_skipped else [])
    elif file.kind == "prose":
        items = _stretches(file, source, longest)
    elif file.kind == "archive":
        items = _archived(file, source, longest, text_columns)
    else:
        items = readers.get(file.kind, partial(_documents, longest=longest))(file, source)
    line = None
    try:
        for item in items:
            line = item.line if item.file == file.name else None
            yield item
    except InputError as error:
        yield Broken(file.name, error.line, f"The rest of the file was not scanned: {error.cause}")
    except _DAMAGE as error:
        yield Broken(file.name, line, f"The rest of the file was not scanned: {error}")
