"""Which entries of a file are its articles or its concepts, and which are other columns."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby

from corpusdx_ingest._base import InputError
from corpusdx_ingest._files import Id, Source, column_name, find_table, read_ids
from corpusdx_ingest._ids.identifiers import NAME_PREFIXES, prefix_by_shape, split_prefix

PMID_COLUMNS = ("pmid", "pmids", "pubmed_id", "pubmed_ids", "pubmed")
_CONCEPT_COLUMNS = (
    "identifier", "identifiers", "concept_id", "concept_ids", "curie", "mesh_id", "descriptor",
    "descriptor_ui", "cui", "term_id", "id", "ids", "ui", "concept", "concepts", "mesh",
)  # fmt: skip
_LIKE_PMID = re.compile(r"(?:[a-z]+_)?(?:pm_?ids?|pubmed_?ids?)(?:_[a-z]+)?")
_DELIMITER = re.compile(r"[,;|\t]")
_HEADER_LINES = 30
_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?:[\s,'’]\d{3}){1,2}")
_SMALL_NUMBER = re.compile(r"\d{1,6}")
_MARKDOWN = re.compile(r"(?:```|~~~)\w*|:?---+:?")
"""The fence around pasted text, and the rule under a table's header."""
_NAMED = re.compile(r"(\S*\d)\s+[^\s+].*")


def _read(source: Source, columns: Iterable[str]) -> list[Id]:
    return [entry for entry in read_ids(source, tuple(columns)) if not _MARKDOWN.fullmatch(entry.text)]


def _by_line(entries: list[Id]) -> Iterator[list[Id]]:
    return (list(group) for _, group in groupby(entries, lambda entry: entry.line))


def _ungrouped(entries: list[Id]) -> Iterator[Id]:
    """A spreadsheet may write 12345678 as `12 345 678`, which a list would take for three PMIDs."""
    for group in _by_line(entries):
        if _THOUSANDS.fullmatch(joined := " ".join(entry.text for entry in group)):
            yield Id(group[0].line, re.sub(r"\D", "", joined))
        else:
            yield from group


def names_pmids(column: str) -> bool:
    return column in PMID_COLUMNS or _LIKE_PMID.fullmatch(column) is not None


def _columns_like_pmid(source: Source) -> list[str]:
    """Such as `PubMedID` and `article_pmid`."""
    lines = source.head().splitlines()[:_HEADER_LINES]
    rows = (cells for line in lines if len(cells := _DELIMITER.split(line)) > 1)
    names = {name for row in rows for name in map(column_name, row) if names_pmids(name)}
    table = find_table(source, names) if names else None
    found = [name for name in table.columns if name in names] if table else []
    if table and found[1:]:
        cause = f"the PMIDs could be in the column {' or '.join(found)}. Name the right one pmid."
        raise InputError(source.name, table.line, cause)
    return found


def _refuse_row_numbers(source: Source, entries: list[Id]) -> None:
    """Read as PMIDs, the numbers of a table's rows would match nothing, and so pass every check."""
    small = [entry for entry in entries if _SMALL_NUMBER.fullmatch(entry.text)]
    if 2 * len(small) <= len(entries):
        return
    line, text = small[0]
    row = next(row for number, row in source.lines() if number == line)
    if sum(bool(cell.strip()) for cell in _DELIMITER.split(row)) > sum(one.line == line for one in entries):
        cause = (
            f"the ids read are small numbers, such as {text}, which may only number the rows. "
            "Give the column of PMIDs the header pmid."
        )
        raise InputError(source.name, line, cause)


def read_articles(source: Source) -> list[Id]:
    is_named = find_table(source, PMID_COLUMNS) is not None
    entries = list(_ungrouped(_read(source, PMID_COLUMNS if is_named else _columns_like_pmid(source))))
    if not is_named:
        _refuse_row_numbers(source, entries)
    return entries


def _without_name(text: str) -> str:
    """`D003693` from `D003693 Delirium`."""
    named = _NAMED.fullmatch(text)
    return named[1] if named and split_prefix(named[1])[0] not in NAME_PREFIXES else text


def _names_its_resource(entry: Id) -> bool:
    return bool(split_prefix(entry.text)[0] or prefix_by_shape(entry.text))


def read_concepts(source: Source) -> list[Id]:
    """Where most lines have one id that names its resource among other cells, those are names or counts."""
    given = _read(source, _CONCEPT_COLUMNS)
    entries = [Id(line, _without_name(text)) for line, text in given]
    ids = Counter(entry.line for entry in entries if _names_its_resource(entry))
    rows = list(_by_line(entries))
    wider = {row[0].line for row in rows if row[1:]} | {entry.line for entry in set(given) - set(entries)}
    if sum(ids[line] == 1 for line in wider) <= max(len(rows) / 2, 1):
        return entries
    if not any(sign.isdigit() for entry in rows[0] for sign in entry.text):
        del rows[0]
    return [entry for row in rows for entry in row if not ids[entry.line] or _names_its_resource(entry)]
