"""Tables with a row for each mention. A `span-table` names each row's text; a `span-list` is for one text."""

import marshal
import re
import sqlite3
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import lru_cache
from itertools import islice

from corpusdx_ingest._base import CorpusdxError, Document, InputError, counted, limits
from corpusdx_ingest._files import Source
from corpusdx_ingest._formats import _table_columns, _table_match
from corpusdx_ingest._formats._choices import NothingLeftError, field_option, label_unlabelled, option
from corpusdx_ingest._formats._field_names import is_identifier
from corpusdx_ingest._formats._interface import Format, ReadContext
from corpusdx_ingest._formats._messages import file_name, quote, refuse_if_cut_off, too_large, unreadable_line
from corpusdx_ingest._formats._standoff_text import document_from_text
from corpusdx_ingest._formats._table_match import SpanTable
from corpusdx_ingest._formats._table_rows import Row
from corpusdx_ingest._formats._table_texts import Texts

_FEWEST_ROWS_OF_A_COPY = 5
_BLANK_BYTES = 4
_NO_TABLES = (".md", ".rst", ".py", ".ipynb", ".html", ".log", ".bed", ".ann", ".a1", ".a2")


def _table(source: Source) -> SpanTable | None:
    name = file_name(source)
    # ALTGENE.eval, beside GENE.eval, lists accepted alternatives, which are no further mentions.
    if name.lower().endswith(_NO_TABLES) or (name.startswith("ALT") and source.sibling(name[3:])):
        return None
    return _detected(source, source.head())


@lru_cache(1)
def _detected(source: Source, head: str) -> SpanTable | None:
    """Both formats ask of each file in turn. `head` tells a file from an earlier one of its name."""
    return _table_match.find_table(source, {})


def _names_documents(table: SpanTable) -> bool:
    columns, cells = table.columns, table.cells
    if cells.header:
        is_named = columns.text is not None or bool(_table_columns.named("document", cells, {}))
        return is_named or 0 not in _table_columns.with_labels(columns, cells, [], False, {}).taken()
    first = [row[0].strip() for _, row in table.sample]
    if (
        all(re.fullmatch(r"T\d+", one) or is_identifier(one) for one in first)
        and len(_table_columns.free(columns)) < 3
    ):
        return False
    return any(at < columns.start for at in _table_columns.free(columns))


def detect_table(source: Source) -> bool:
    return (table := _table(source)) is not None and _names_documents(table)


def _is_among_lists(source: Source) -> bool:
    """Whether the first files with content and the same ending beside this one are lists of spans."""
    alike = (path for path in source.path.parent.iterdir() if path.suffix == source.path.suffix)
    filled = islice((path for path in alike if path.is_file() and path.stat().st_size > _BLANK_BYTES), 3)
    beside = [other for path in filled if (other := source.sibling(path.name)) and other.head().strip()]
    return bool(beside) and all(map(detect_list, beside))


def detect_list(source: Source) -> bool:
    if not source.head().strip():
        return _is_among_lists(source)
    return (table := _table(source)) is not None and not _names_documents(table)


def _require_table(source: Source, context: ReadContext) -> SpanTable:
    if table := _table_match.find_table(source, context.options):
        return table
    cause = (
        "no columns hold offsets: neither by their names, nor by a column of mentions that are as long as "
        f"the spans. Name them, as in {field_option('start', '3, end: 4')}."
    )
    raise InputError(source.name, 1, cause)


def _rows(table: SpanTable) -> Iterator[Row]:
    line = 0
    cells: list[str] = []
    for line, cells in table.cells:
        yield line, cells
    needed = max(at for at in table.columns.taken() if at is not None)
    if cells and len(cells) <= needed and table.cells.delimiter:
        refuse_if_cut_off(table.cells.source, line, table.cells.delimiter.join(cells))


def _annotate(document: Document, table: SpanTable, rows: list[Row], context: ReadContext) -> None:
    if len(rows) > limits.DOCUMENT_ANNOTATIONS:
        raise too_large(table.cells.source, rows[0][0])
    part = replace(document, annotations=[])
    for line, cells in table.add_rows(part, rows):
        text = (table.cells.delimiter or ", ").join(cells)
        unreadable_line(context, line, text, "a row with offsets", document.id, table.cells.source.name)
    if table.columns.label is None:
        label_unlabelled(part, context)
    document.annotations += part.annotations
    document.infons = part.infons


def read_list(source: Source, context: ReadContext) -> Iterator[Document]:
    name = file_name(source)
    stem = name.rpartition(".")[0] or name
    document = document_from_text(source, context, f"{stem}.txt", stem, name)
    if source.head().strip():
        table = _require_table(source, context)
        table.choose_reading({"": document}, context)
        _annotate(document, table, list(islice(_rows(table), limits.DOCUMENT_ANNOTATIONS + 1)), context)
    yield document


@contextmanager
def _scratch_database() -> Iterator[sqlite3.Connection]:
    try:
        with closing(sqlite3.connect("")) as database:
            yield database
    except sqlite3.OperationalError as error:
        raise CorpusdxError(f"The temporary folder is full; TMPDIR names another. {error}") from None


class _Index:
    """The rows of tables by their text. They are kept on disk, since they may stand in any order."""

    def __init__(self, database: sqlite3.Connection, tables: list[SpanTable]) -> None:
        self._database = database
        database.execute("create table spans (name blob, part int, line int, cells blob)")
        for part, table in enumerate(tables):
            rows = (
                (table.key(cells).encode(), part, line, marshal.dumps(cells)) for line, cells in _rows(table)
            )
            database.executemany("insert into spans values (?, ?, ?, ?)", rows)
        database.execute("create index by_name on spans (name)")

    def take(self, name: str) -> dict[int, list[Row]]:
        """Remove a text's rows, and return those of each table."""
        found: dict[int, list[Row]] = {}
        key = name.encode(errors="replace")
        sql = "select part, line, cells from spans where name = ? order by rowid limit ?"
        for part, line, cells in self._database.execute(sql, (key, limits.DOCUMENT_ANNOTATIONS + 1)):
            found.setdefault(part, []).append((line, marshal.loads(cells)))
        if found:
            self._database.execute("delete from spans where name = ?", (key,))
        return found

    def left(self) -> list[tuple[str, int, int, int]]:
        """The texts that were not found, each with its table, its first line and its number of rows."""
        sql = "select cast(name as text), part, min(line), count(*) from spans group by 1, 2 order by 2, 3"
        return self._database.execute(sql).fetchall()


def _sharing(source: Source, texts: Texts, context: ReadContext) -> tuple[list[SpanTable], bool]:
    """The split's later tables on the same texts, and whether a table of another split is on them too."""
    later, is_shared, is_later = [], False, False
    for peer, is_same_split in context.options.get("peers", ()):
        if peer.path == source.path:
            is_later = True
            continue
        table = _require_table(replace(peer), context)
        theirs, documents = _table_match.find_texts(table, context)
        if theirs.name != texts.name:
            continue
        if is_same_split and not is_later:
            raise NothingLeftError(source.name, None, f"it is read with {peer.name}.")
        if is_same_split:
            table.choose_reading(documents, context)
            later.append(table)
        is_shared = is_shared or not is_same_split
    return later, is_shared


def _report_missing(
    index: _Index, tables: list[SpanTable], texts: Texts, found: int, context: ReadContext
) -> None:
    left = index.left()
    for name, part, line, count in left:
        file = tables[part].cells.source.name
        if len(left) > found:
            cause = f"{len(left):,} of its documents, such as {quote(name)}, have no text in {texts.name}."
            raise InputError(file, line, f"{cause} Give the right texts with --texts.")
        message = f"Left out {counted(count, 'row')} of {quote(name)}, which has no text in {texts.name}."
        context.report("missing_text", "error", message, line=line, document_id=name, file=file)


def _report_unannotated(counts: Counter[str], texts: Texts, are_read: bool, context: ReadContext) -> None:
    subject = f"No row names {counts['unannotated']:,} of the texts in {texts.name}"
    other = option("unannotated_texts", str(not are_read).lower())
    if are_read:
        message = f"{subject}; they are documents with no annotations. {other} leaves them out."
    else:
        message = f"{subject}; they are left out of this split. {other} makes them its documents."
    # A folder may hold the texts of other splits too. A table seldom does, but may be of sentences.
    is_doubtful = not are_read or counts["unannotated"] > counts["annotated"] * (
        9 if "" in texts.files else 1
    )
    is_chosen = context.options.get("unannotated_texts") is not None
    context.report("unannotated_texts", "warning" if is_doubtful and not is_chosen else "info", message)


def _check_repeats(tables: list[SpanTable], counts: Counter[str], context: ReadContext) -> None:
    """Refuse tables that mostly repeat the first, and warn of fewer repeats."""
    if counts["repeats"] >= _FEWEST_ROWS_OF_A_COPY and 2 * counts["repeats"] > counts["later"]:
        cause = (
            f"repeats {counts['repeats']:,} spans of {tables[0].cells.source.name}: one may be another "
            "version, or a system's predictions. Name only the table that you want, and use --texts."
        )
        raise InputError(tables[-1].cells.source.name, None, cause)
    if counts["repeats"]:
        message = f"Spans that stand in two tables count twice: {counts['repeats']:,}."
        context.report("annotation_in_two_files", "warning", message, file=tables[-1].cells.source.name)


def read_table(source: Source, context: ReadContext) -> Iterator[Document]:
    table = _require_table(source, context)
    texts, first = _table_match.find_texts(table, context)
    later, is_shared = _sharing(source, texts, context) if texts.files else ([], False)
    table.choose_reading(first, context)
    tables, counts = [table, *later], Counter[str]()
    if (reads_all := context.options.get("unannotated_texts")) is None:
        reads_all = not is_shared
    with _scratch_database() as database:
        index = _Index(database, tables)
        for name, make in texts.entries():
            rows = index.take(name)
            counts["annotated" if rows else "unannotated"] += 1
            if not (rows or reads_all):
                continue
            document = make()
            if name in texts.files:
                context.companions.append(texts.files[name])
            for part, its_rows in rows.items():
                earlier = {(one.label, *one.fragments) for one in document.annotations}
                before = len(document.annotations)
                _annotate(document, tables[part], its_rows, context)
                if part:
                    counts["later"] += len(added := document.annotations[before:])
                    counts["repeats"] += sum((one.label, *one.fragments) in earlier for one in added)
            yield document
        _report_missing(index, tables, texts, counts["annotated"], context)
    _check_repeats(tables, counts, context)
    if "" in texts.files:
        context.companions.append(texts.files[""])
    if counts["unannotated"]:
        _report_unannotated(counts, texts, reads_all, context)


TABLE = Format("span-table", detect_table, read_table)
LIST = Format("span-list", detect_list, read_list, is_standoff=True)
