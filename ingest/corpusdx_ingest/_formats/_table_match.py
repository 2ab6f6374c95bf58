"""Matches a table of spans to its texts: which they are, which column names them, and how offsets count."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from corpusdx_ingest._base import Annotation, Document, InputError
from corpusdx_ingest._files import Source
from corpusdx_ingest._formats import _readings, _table_cells, _table_columns, _table_texts
from corpusdx_ingest._formats._choices import field_option, listed
from corpusdx_ingest._formats._field_names import article_ids, given, is_identifier, is_row_id
from corpusdx_ingest._formats._interface import ReadContext
from corpusdx_ingest._formats._messages import file_name, quote
from corpusdx_ingest._formats._readings import CHARACTERS, NON_SPACE, Reading, both_ends
from corpusdx_ingest._formats._table_cells import Cells
from corpusdx_ingest._formats._table_columns import Columns, cell
from corpusdx_ingest._formats._table_rows import Row
from corpusdx_ingest._formats._table_texts import Texts, keys

_READINGS = [*both_ends(CHARACTERS), *both_ends(CHARACTERS, first=1), *both_ends(NON_SPACE, True)]


@dataclass
class SpanTable:
    cells: Cells
    columns: Columns
    sample: list[Row]
    reading: Reading = Reading()  # noqa: RUF009
    part: int = 0
    """Which of the ids that `keys` finds in a cell is the text's."""

    def key(self, cells: list[str]) -> str:
        """What a row shares with its text."""
        name = cell(cells, self.columns.document)
        if self.columns.text is not None:
            return f"{name.strip()} {hash(cell(cells, self.columns.text))}"
        return (found := keys(name))[min(self.part, len(found) - 1)]

    def add_rows(self, document: Document, rows: list[Row], reading: Reading | None = None) -> list[Row]:
        """Give the document the annotations of its rows. Returns the rows that cannot be read."""
        parts: dict[int, list[Annotation]] = {}
        unread = []
        for line, cells in rows:
            if annotation := self.columns.annotation(cells, self.cells, line):
                parts.setdefault(self.columns.passage(cells), []).append(annotation)
            elif not (self.cells.header and self.columns.has_no_offsets(cells)):
                unread.append((line, cells))
        for passage, annotations in parts.items():
            start = document.passages[1].start if passage and len(document.passages) > 1 else 0
            (reading or self.reading).apply(Document("", document.text[start:], annotations=annotations))
            for one in annotations if start else ():
                one.fragments = [(first + start, last + start) for first, last in one.fragments]
            for one in annotations:
                # In a file with tabs, only the text tells a quoted cell from a mention in quotes.
                if document.text.startswith(quoted := f'"{one.text}"', one.fragments[0][0]):
                    one.text = (
                        quoted if one.fragments[0][1] - one.fragments[0][0] == len(quoted) else one.text
                    )
            document.annotations += annotations
        if rows and document.has_own_id:
            # In `species001:21183147`, the part that names no file is a PMID.
            others = cell(rows[0][1], self.columns.document).strip().split(":")
            pmids = [("pmid", one) for one in others if one != document.id and one.isdigit() and len(one) > 5]
            document.infons = (
                article_ids([*pmids, *zip(self.cells.header, rows[0][1], strict=False)]) | document.infons
            )
        return unread

    def choose_reading(self, documents: dict[str, Document], context: ReadContext) -> None:
        """Find the remaining columns and how offsets count, from the texts of the first rows."""
        if self.columns.mention is not None and not (self.cells.header or given("mention", context.options)):
            # A label may be as long as the mentions by chance, but does not stand in the texts.
            places = (self.columns.mention, *_table_columns.free(self.columns))
            trials = [replace(self, columns=replace(self.columns, mention=at)) for at in places]
            mentions, rows_with_text = _fit(
                best := max(trials, key=lambda one: _fit(one, documents)), documents
            )
            if mentions == rows_with_text and not _fit(self, documents)[0]:
                self.columns = best.columns
        has_titles = any(len(document.passages) == 2 for document in documents.values())
        cells = [row for _, row in self.sample]
        self.columns = _table_columns.with_labels(
            self.columns, self.cells, cells, has_titles, context.options
        )
        rows: dict[str, list[Row]] = {}
        for row in self.sample:
            rows.setdefault(self.key(row[1]), []).append(row)

        def annotated(reading: Reading) -> list[Document]:
            copies = {name: replace(one, annotations=[]) for name, one in documents.items() if name in rows}
            for name, document in copies.items():
                self.add_rows(document, rows[name], reading)
            return list(copies.values())

        self.reading = _readings.choose(_READINGS, annotated, context)
        self._describe(context)

    def _describe(self, context: ReadContext) -> None:
        columns, name, file = self.columns, self.cells.name, self.cells.source.name
        roles = ["document", "text", "start", "end", "length", "mention", "label", "identifier"]
        places = {role: at for role in roles if (at := getattr(columns, role)) is not None}
        is_whole = columns.end is None and columns.length is None
        said = [
            f"{'offsets' if is_whole and role == 'start' else role} from {name(at)}"
            for role, at in places.items()
        ]
        unread = _table_columns.free(columns)
        message = f"Read: {', '.join(said)}" + (f"; not {listed(map(name, unread))}" if unread else "")
        context.note(
            "reading", f"{message}. Choose with {field_option('label', 'COLUMN')} and the like.", file=file
        )
        for at in unread if given("identifier", context.options) is None else ():
            if any(is_identifier(cell(cells, at)) for _, cells in self.sample):
                message = f"Identifiers in {name(at)} are not read. See {field_option('identifier')}."
                context.report("identifiers_not_read", "warning", message, file=file)


def _find_table(source: Source, options: Mapping[str, Any]) -> SpanTable | None:
    for cells in _table_cells.readings(source):
        sample = cells.sample()
        if columns := _table_columns.find_offsets(cells, [row for _, row in sample], options):
            return SpanTable(cells, columns, sample)
    return None


def find_table(source: Source, options: Mapping[str, Any]) -> SpanTable | None:
    """The file as a table with offsets; None if it is none."""
    if options.get("fields"):
        return _find_table(source, options)
    # Two formats and then the reader ask this of one `Source`, which keeps the answer as it keeps its head.
    if "span_table" not in vars(source):
        table = _find_table(source, {})
        vars(source)["span_table"] = table and replace(
            table, cells=replace(table.cells, source=replace(source))
        )
    kept: SpanTable | None = vars(source)["span_table"]
    return kept and replace(kept, cells=replace(kept.cells, source=source))


def _own_texts(table: SpanTable) -> Iterator[tuple[str, Callable[[], Document]]]:
    """The texts of a table that repeats the text in the row of each mention."""
    seen: set[str] = set()
    for line, cells in table.cells:
        if (name := table.key(cells)) not in seen:
            seen.add(name)
            own = cell(cells, table.columns.document).strip()
            made_up = f"{file_name(table.cells.source)}:{len(seen)}"
            text = cell(cells, table.columns.text)
            yield name, partial(Document, own or made_up, text, line=line, has_own_id=bool(own))


def _first_documents(texts: Texts, wanted: set[str]) -> dict[str, Document]:
    found: dict[str, Document] = {}
    for name, make in texts.entries():
        if name in wanted and name not in found:
            found[name] = make()
            if len(found) == len(wanted):
                break
    return found


def _fit(table: SpanTable, documents: dict[str, Document]) -> tuple[int, int]:
    """How many of the first rows have their mention in their text, and how many have a text."""
    mentions = found = 0
    for line, cells in table.sample:
        if document := documents.get(table.key(cells)):
            annotation = table.columns.annotation(cells, table.cells, line)
            mentions += bool(annotation and annotation.text and annotation.text.strip() in document.text)
            found += 1
    return mentions, found


def find_texts(table: SpanTable, context: ReadContext) -> tuple[Texts, dict[str, Document]]:
    """The table's texts, and the documents of its first rows. Sets the column that names the document."""
    source, options = table.cells.source, context.options
    by_name = [
        at for at in _table_columns.named("document", table.cells, options) if at not in table.columns.taken()
    ]
    if table.columns.text is not None:
        own = [at for at in by_name if given("document", options) or not is_row_id(table.cells.header[at])]
        # An `id` may count the mentions, and then does not name a text.
        texts_of = {
            at: {(cell(row, at), cell(row, table.columns.text)) for _, row in table.sample} for at in by_name
        }
        own += [at for at, pairs in texts_of.items() if len(pairs) == len({text for _, text in pairs})]
        table.columns = replace(table.columns, document=next(iter(own), None))
        texts = Texts(source.name, partial(_own_texts, table), {})
        return texts, _first_documents(texts, {table.key(cells) for _, cells in table.sample})
    places = (
        by_name
        if given("document", options)
        else list(dict.fromkeys([*by_name, *_table_columns.free(table.columns)]))
    )
    wanted = {name for _, cells in table.sample for at in places for name in keys(cell(cells, at))}
    fits: list[tuple[Any, SpanTable, Texts, dict[str, Document]]] = []
    failure = None
    for texts in _table_texts.possible(source, wanted, context):
        try:
            documents = _first_documents(texts, wanted)
        except InputError as error:
            failure = failure or error
            continue
        for at in places if documents else ():
            for part in range(max(len(keys(cell(cells, at))) for _, cells in table.sample)):
                trial = replace(table, columns=replace(table.columns, document=at), part=part)
                rank = (_fit(trial, documents), _table_texts.nearness(texts.name, source), -len(fits))
                fits.append((rank, trial, texts, documents))
    if not fits:
        first = quote(cell(table.sample[0][1], places[0])) if table.sample and places else "its documents"
        cause = (
            f"this has spans, but not the texts that they belong to: no file is named after {first}, and "
            "no table of texts has that id. Give the folder that holds the texts too, or use --texts."
        )
        raise failure or InputError(source.name, table.sample[0][0] if table.sample else 1, cause)
    _, best, texts, documents = max(fits, key=lambda fit: fit[0])
    table.columns, table.part = best.columns, best.part
    return _with_other_folders(table, texts, documents, context)


def _with_other_folders(
    table: SpanTable, texts: Texts, documents: dict[str, Document], context: ReadContext
) -> tuple[Texts, dict[str, Document]]:
    """Add the folders that have texts which the best folder lacks."""
    if "" in texts.files or not (
        missing := {table.key(cells) for _, cells in table.cells} - texts.files.keys()
    ):
        return texts, documents
    files = dict(texts.files)
    with suppress(InputError):
        for other in _table_texts.possible(table.cells.source, missing, context):
            if "" in other.files:
                break
            if not missing <= files.keys():
                files = {**files, **{name: file for name, file in other.files.items() if name not in files}}
    texts = _table_texts.in_files(texts.name, files)
    return texts, _first_documents(texts, {table.key(cells) for _, cells in table.sample})
