"""The texts that a table of spans annotates: the files of a folder, or the rows of a second table."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from pathlib import PurePosixPath
from typing import Any, NamedTuple

from corpusdx_ingest._base import Document, InputError, Passage
from corpusdx_ingest._files import Source, shared_length, texts_beside
from corpusdx_ingest._formats import _table_cells, _table_rows
from corpusdx_ingest._formats._field_names import article_ids, candidates, plain
from corpusdx_ingest._formats._interface import ReadContext
from corpusdx_ingest._formats._messages import file_name, quote
from corpusdx_ingest._formats._table_cells import Cells
from corpusdx_ingest._formats._table_columns import cell

ABOUT_THE_CORPUS = re.compile(r"readme|licen[cs]e|copying|changes|changelog|notice", re.IGNORECASE)

_ENDING = re.compile(r"\.(?:txt|text|abs|ann|utf8)$|(?<=\d)\.0$", re.IGNORECASE)
_ID_AND_SENTENCE = re.compile(r"(\S*\d\S*) (.*)")
_NO_TEXTS = (".tsv", ".csv", ".eval", ".json", ".jsonl", ".parquet", ".xml", ".ann", ".md", ".pdf", ".in")
_MOST_TABLES = 50


def key(name: str) -> str:
    """A document's id, from a cell or from a file's name."""
    return _ENDING.sub("", name.strip())


def keys(value: str) -> list[str]:
    """The ids that a cell may mean: itself, the last name of a path, or a part of `file:PMID`."""
    parts = (
        [value, re.split(r"[/\\]", value)[-1], *value.split(":")] if re.search(r"[/\\:]", value) else [value]
    )
    return list(dict.fromkeys(map(key, parts)))


class Texts(NamedTuple):
    name: str
    """The folder or the file. Tables with equal names share their texts."""
    entries: Callable[[], Iterator[tuple[str, Callable[[], Document]]]]
    """Each text's id, with a function that makes its document."""
    files: Mapping[str, Source]
    """The file of each id; under the empty id, the table."""


def _from_file(name: str, file: Source) -> Document:
    return Document(name, replace(file).text(), file=file.name)


def in_files(name: str, files: Mapping[str, Source]) -> Texts:
    return Texts(name, lambda: ((id, partial(_from_file, id, file)) for id, file in files.items()), files)


@dataclass(frozen=True)
class _Layout:
    table: Cells
    id: int | None
    texts: tuple[int, ...]
    """The column of the text, or those of a title and an abstract."""
    is_text_last: bool = False
    """Whether the text runs to the end of the row, so that it may hold the delimiter."""

    def document(self, line: int, cells: list[str]) -> Document:
        table, last = self.table, max(self.texts)
        if len(cells) <= min(self.texts):
            raise InputError(table.source.name, line, f"{quote(' '.join(cells))} is no id with a text.")
        if self.is_text_last and table.delimiter:
            cells = [*cells[:last], table.delimiter.join(cells[last:])]
        elif table.header and any(cells[len(table.header) :]):
            cause = f"the row has {len(cells)} cells, but the header has {len(table.header)}."
            raise InputError(table.source.name, line, cause)
        parts = [cell(cells, at) for at in self.texts]
        name = f"{file_name(table.source)}:{line}" if self.id is None else key(cell(cells, self.id))
        document = Document(
            name, " ".join(parts), line=line, has_own_id=self.id is not None, file=table.source.name
        )
        document.infons = article_ids(zip(table.header, cells, strict=False))
        if len(parts) == 2:
            title = len(parts[0])
            document.passages = [
                Passage("title", 0, title),
                Passage("abstract", title + 1, len(document.text)),
            ]
            if not table.header and name.isdigit() and len(name) > 5:
                document.infons["pmid"] = name
        return document

    def entries(self) -> Iterator[tuple[str, Callable[[], Document]]]:
        return (
            (key(cell(cells, self.id)), partial(self.document, line, cells)) for line, cells in self.table
        )


def _is_prose(text: str) -> bool:
    return len(text.split()) > 1 or (len(text) > 3 and not text.isascii())


def _layout(table: Cells, options: Mapping[str, Any]) -> _Layout | None:
    if header := table.header:
        text = next(iter(candidates("text", header, options) or candidates("text", header, {})), None)
        ids = [*candidates("document", header, options), *candidates("document", header, {})]
        names = [plain(name) for name in header]
        if text is None and len(header) != 2:
            return None
        texts: tuple[int, ...] = (1 if text is None else header.index(text),)
        if names[texts[0]] == "abstract" and "title" in names:
            texts = (names.index("title"), *texts)
        first = next((header.index(name) for name in ids if name != text), None if 0 in texts else 0)
        return _Layout(table, first, texts)
    rows = [cells for _, cells in table.sample()]
    if not rows or not all(len(cells[0].split()) == 1 for cells in rows):
        return None
    width = sorted(map(len, rows))[len(rows) // 2]
    prose = [at for at in range(1, width) if 2 * sum(_is_prose(cell(row, at)) for row in rows) >= len(rows)]
    if not prose:
        return None
    # A title may be one word, but a year or a count is none.
    has_title = (
        prose[-1] > 1
        and table.delimiter != "|"
        and any(any(map(str.isalpha, cell(row, prose[-1] - 1))) for row in rows)
    )
    texts = (prose[-1] - 1, prose[-1]) if has_title else (prose[0],)
    return _Layout(table, 0, texts, is_text_last=table.delimiter != "\t" or texts[-1] == width - 1)


def _sentences(source: Source) -> Iterator[tuple[str, Callable[[], Document]]]:
    for number, line in source.lines():
        if line.strip():
            name, _, text = line.lstrip("\ufeff").partition(" ")
            yield (
                key(name),
                partial(
                    Document, key(name), text, line=number, is_sentence=True, sentences=1, file=source.name
                ),
            )


def in_table(source: Source, options: Mapping[str, Any]) -> Texts | None:
    """The texts in a table, or in lines of an id, a space and a sentence; None if the file is neither."""
    lines = [cells[0] for _, cells in _table_rows.head_rows(source, "\n", 20)] or [source.head()]
    if all(
        _ID_AND_SENTENCE.fullmatch(line) and not re.search('[,;|"{]', line.partition(" ")[0])
        for line in lines
    ):
        return Texts(source.name, partial(_sentences, source), {"": source})
    layouts = (_layout(table, options) for table in _table_cells.readings(source))
    layout = next(filter(None, layouts), None)
    return Texts(source.name, layout.entries, {"": source}) if layout else None


def _other_files(table: Source, context: ReadContext) -> list[Source]:
    """The files that are no corpus files, and those beside the table whose names say that they hold texts."""
    files: dict[object, Source] = {
        file.path.absolute(): file for file in context.options.get("other_files", ())
    }
    folder, beside = table.name.removesuffix(table.path.name), texts_beside(table.path)
    peers = {peer.path.absolute() for peer, _ in context.options.get("peers", ())} | {table.path.absolute()}
    for root in beside:
        for path in sorted(root.rglob("*")) if root.is_dir() else [root]:
            if path.absolute() not in files and path.is_file() and not path.name.startswith("."):
                name = folder + path.relative_to(table.path.parent).as_posix()
                files[path.absolute()] = replace(table, path=path, name=name)
    return [
        file
        for path, file in files.items()
        if path not in peers and not ABOUT_THE_CORPUS.match(file.path.name)
    ]


def nearness(name: str, table: Source) -> tuple[int, int]:
    """How many words two paths share, as `ann/test.tsv` and `txt/test` do; then how alike they start."""
    words = [set(re.findall(r"[^\W_]+", path.lower())) for path in (name, table.name)]
    return len(words[0] & words[1]), shared_length([name, table.name])


def possible(table: Source, wanted: set[str], context: ReadContext) -> Iterable[Texts]:
    """The folders that have a file for one of the wanted ids; else the nearest tables of texts."""
    files = _other_files(table, context)
    folders: dict[tuple[str, str], dict[str, Source]] = {}
    for file in files:
        if not (name := file_name(file)).lower().endswith(_NO_TEXTS):
            ending = name.removeprefix(key(name)).lower()
            folders.setdefault((str(PurePosixPath(file.name).parent), ending), {})[key(name)] = file
    if found := [
        in_files(name, texts) for (name, _), texts in folders.items() if not wanted.isdisjoint(texts)
    ]:
        return found
    nearest = sorted(files, key=lambda file: nearness(file.name, table), reverse=True)[:_MOST_TABLES]
    return filter(None, (in_table(replace(file), context.options) for file in nearest))
