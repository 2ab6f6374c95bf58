"""Putting documents into the splits that lists of ids, or a table, name for them."""

import json
import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from corpusdx_ingest._base import CorpusdxError, Finding, InputError
from corpusdx_ingest._corpus.articles import canonical, ids_in_name
from corpusdx_ingest._corpus.options import SplitBy
from corpusdx_ingest._corpus.split_names import check_name
from corpusdx_ingest._files import Row, Source, read_list, read_table
from corpusdx_ingest._ids import plain_digits

UNLISTED = "unlisted"
"""The split of the documents that no list or row names."""

_SPLIT_HEADERS = ("split", "fold")
_ID_HEADERS = ("document_id", "doc_id", "document", "id")
_ARTICLE_HEADERS: tuple[SplitBy, ...] = ("pmid", "pmcid", "doi")
_NO_VALUE = ("NA", "NaN", "nan", "#N/A")
"""What R, pandas and spreadsheets write for an empty cell."""
_ID_DECORATION = re.compile(r"^(?:'|pmid[-_: ]*)?0*(?=.)|\.(?:txt|ann|xml|0)$", re.I)


class Entry(NamedTuple):
    split: str | None
    """None leaves the document out."""
    id: str
    file: str
    line: int
    original_split: str | None = None
    occurrence: int | None = None
    may_be_heading: bool = False


class Placed(NamedTuple):
    """A document in a split. One in two splits is placed twice, under the same key."""

    key: int
    document_id: str
    pmid: str | None
    pmcid: str | None
    doi: str | None
    file: str
    line: int | None
    original_split: str
    split: str


def _loose_form(text: str) -> str:
    return _ID_DECORATION.sub("", " ".join(plain_digits(text).split()))


def _spelt(split: str | None, present: Collection[str]) -> str | None:
    """The split as the corpus spells it, if it differs from one only in letter case."""
    if split is None or split in present:
        return split
    alike = [name for name in present if name.casefold() == split.casefold()]
    return alike[0] if len(alike) == 1 else split


class DocumentIndex:
    """Finds documents by an id as it is written, else as a person or a spreadsheet may have respelt it."""

    def __init__(self, documents: Sequence[Placed]) -> None:
        self._places: dict[tuple[str, str | None], list[int]] = {}
        self._spellings: dict[str, set[str]] = {}
        for place, document in enumerate(documents):
            for kind in ("document_id", *_ARTICLE_HEADERS):
                if value := getattr(document, kind):
                    self._places.setdefault((kind, value), []).append(place)
            self._spellings.setdefault(_loose_form(document.document_id), set()).add(document.document_id)

    def find(self, text: str, by: SplitBy) -> tuple[str, str | None]:
        if by != "document_id":
            return by, canonical(by, text)
        names = (text, re.split(r"[/\\]", text)[-1])
        spellings = next(filter(None, (self._spellings.get(_loose_form(name)) for name in names)), set())
        keys = [
            ("document_id", text),
            *(("document_id", spelling) for spelling in spellings if len(spellings) == 1),
            *((kind, canonical(kind, text)) for kind in ids_in_name(text)),
        ]
        return next((key for key in keys if key in self._places), keys[0])

    def places(self, key: tuple[str, str | None]) -> list[int]:
        return self._places.get(key, [])


@dataclass(frozen=True)
class Assignment:
    entries: Sequence[Entry]
    by: SplitBy

    @property
    def splits(self) -> list[str]:
        return list(dict.fromkeys(entry.split for entry in self.entries if entry.split))

    @property
    def has_folds(self) -> bool:
        """Whether the splits are parts of folds, such as `fold1/train`, that are yet to be resolved."""
        return any("/" in split for split in self.splits)

    def _choices(self, documents: Sequence[Placed]) -> tuple[dict[int, list[str | None]], list[Entry]]:
        index = DocumentIndex(documents)
        present = {document.split for document in documents}
        narrowed: dict[tuple[object, str | None], list[int]] = {}
        choices: dict[int, list[str | None]] = {}
        missing = []
        for entry in self.entries:
            key, original = index.find(entry.id, self.by), _spelt(entry.original_split, present)
            if (key, original) not in narrowed:
                narrowed[key, original] = [
                    p for p in index.places(key) if original in (None, documents[p].split)
                ]
            places = narrowed[key, original]
            if entry.occurrence:
                places = places[entry.occurrence - 1 : entry.occurrence]
            if not places and not entry.may_be_heading:
                missing.append(entry)
            for place in places:
                if entry.split not in (chosen := choices.setdefault(place, [])):
                    chosen.append(entry.split)
        return choices, missing

    def apply(self, documents: Sequence[Placed], findings: list[Finding]) -> list[Placed]:
        """`documents` are in the order of the files."""
        present = {document.split for document in documents}
        for entry in self.entries:
            if entry.original_split and _spelt(entry.original_split, present) not in present:
                cause = (
                    f"the corpus's files give no split {entry.original_split!r}, only "
                    f"{', '.join(sorted(present))}. Name the files and splits as when the table was made."
                )
                raise InputError(entry.file, entry.line, cause)
        choices, missing = self._choices(documents)
        if not any(any(splits) for splits in choices.values()):
            first = self.entries[0]
            hint = "If it lists articles, say so with --split-by."
            if self.by != "document_id" and not any(getattr(one, self.by) for one in documents):
                hint = f"No document has a {self.by.upper()}; --id-type or --id-map gives them one."
            cause = (
                f"puts no document in a split: it has ids such as {first.id!r}, and the corpus has "
                f"{documents[0].document_id!r} in the split {documents[0].split!r}. {hint}"
            )
            raise InputError(first.file, first.line, cause)
        for entry in missing:
            message = f"{entry.id} is listed, but the corpus has no such document."
            findings.append(Finding("listed_document_missing", "warning", message, entry.file, entry.line))
        placed: dict[tuple[int, str], Placed] = {}
        has_folds = self.has_folds
        for place, document in enumerate(documents):
            where = (document.file, document.line, document.document_id)
            splits = [split for split in choices.get(place, [UNLISTED]) if split]
            if place not in choices:
                message = f"{document.document_id} is given no split, so it is in the split {UNLISTED!r}."
                findings.append(Finding("document_not_listed", "warning", message, *where))
            elif not splits:
                message = (
                    f"{document.document_id} is left out, as its split is empty in {self.entries[0].file}."
                )
                findings.append(Finding("document_left_out", "info", message, *where))
            # A document is in one list of every fold.
            elif splits[1:] and not has_folds:
                message = f"{document.document_id} is listed for {' and '.join(splits)}, and counts in each."
                findings.append(Finding("document_listed_twice", "warning", message, *where))
            for split in splits:
                placed[document.key, split] = document._replace(split=split, original_split=document.split)
        return list(placed.values())


def read_lists(lists: Iterable[tuple[str, Source]], by: SplitBy) -> Assignment:
    entries = []
    for split, source in lists:
        ids, heading, _ = read_list(source, _ID_HEADERS if by == "document_id" else (by,))
        if not ids:
            raise InputError(source.name, None, "the list holds no ids.")
        entries += [Entry(split, found.text, source.name, found.line) for found in ids]
        entries += [Entry(split, text, source.name, line, may_be_heading=True) for line, text in heading[:1]]
    return Assignment(entries, by)


def _cell(row: Row, column: str) -> str:
    return "" if (text := row.get(column)) in _NO_VALUE else text


def _read_json(source: Source, by: SplitBy) -> Assignment:
    """Splits as `{"train": [ids], "test": [ids]}`."""
    try:
        lists = json.loads("\n".join(line for _, line in source.lines()))
    except (ValueError, RecursionError) as error:
        raise InputError(source.name, getattr(error, "lineno", None), f"not valid JSON: {error}.") from None
    entries = []
    for split, ids in lists.items():
        if not (isinstance(ids, list) and all(isinstance(one, str | int) for one in ids)):
            raise InputError(source.name, None, f"{split!r} should be a split, with a list of ids.")
        entries += [Entry(check_name("split", split), str(one), source.name, 1) for one in ids]
    if not entries:
        raise InputError(source.name, None, "the lists hold no ids.")
    return Assignment(entries, by)


def read_splits_table(source: Source, by: SplitBy) -> Assignment:
    if source.head().lstrip().startswith("{"):
        return _read_json(source, by)
    table = read_table(
        source, (*_SPLIT_HEADERS, *_ID_HEADERS, *_ARTICLE_HEADERS, "original_split", "occurrence")
    )
    column = (
        table.find(*_ID_HEADERS, *_ARTICLE_HEADERS) if by == "document_id" else table.find(by, *_ID_HEADERS)
    )
    if not column or not (split_column := table.find(*_SPLIT_HEADERS)):
        cause = f"the header needs the columns split and {by}, but has {', '.join(table.columns)}."
        raise InputError(source.name, table.line, cause)
    entries = []
    for row in table:
        split, occurrence = _cell(row, split_column), plain_digits(_cell(row, "occurrence"))
        if split_column == "fold" and split.isdecimal():
            split = f"fold{split}"
        if not row.get(column):
            raise InputError(source.name, row.line, f"the row has no {column}.")
        if occurrence and not (occurrence.isdecimal() and int(occurrence) > 0):
            raise InputError(source.name, row.line, f"the occurrence is {occurrence!r}; it counts from 1.")
        try:
            name = check_name("split", split) if split else None
        except CorpusdxError as error:
            raise InputError(source.name, row.line, str(error)) from None
        original = _cell(row, "original_split") or None
        entries.append(
            Entry(name, row.cells[column], source.name, row.line, original, int(occurrence or 0) or None)
        )
    if not entries:
        raise InputError(source.name, table.line, "the table has a header, but no rows.")
    assignment = Assignment(entries, next((kind for kind in _ARTICLE_HEADERS if kind == column), by))
    if not assignment.splits:
        raise InputError(source.name, table.line, f"the column {split_column} is empty in every row.")
    cases = Counter(split.casefold() for split in assignment.splits)
    if twins := [split for split in assignment.splits if cases[split.casefold()] > 1]:
        line = next(entry.line for entry in entries if entry.split == twins[-1])
        cause = f"the splits {' and '.join(map(repr, twins))} differ only in letter case. Spell them alike."
        raise InputError(source.name, line, cause)
    return assignment
