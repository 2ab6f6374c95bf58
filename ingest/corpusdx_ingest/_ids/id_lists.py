"""Reading a user's list of articles or of concepts."""

import re
from collections.abc import Iterator
from itertools import groupby

from corpusdx_ingest._base import InputError, log
from corpusdx_ingest._files import Id, Source, column_name, find_table, read_list
from corpusdx_ingest._ids.article_ids import normalise_doi, normalise_pmid
from corpusdx_ingest._ids.identifiers import NAME_PREFIXES, prefix_by_shape, split_prefix

PMID_COLUMNS = ("pmid", "pmids", "pubmed_id", "pubmed_ids", "pubmed")
_CONCEPT_COLUMNS = (
    "identifier", "identifiers", "concept_id", "concept_ids", "curie", "mesh_id", "descriptor",
    "descriptor_ui", "cui", "term_id", "id", "ids", "ui", "concept", "concepts", "mesh",
)  # fmt: skip
_LIKE_PMID = re.compile(r"(?:[a-z]+_)?(?:pm_?ids?|pubmed_?ids?)(?:_[a-z]+)?")
_HEADER_LINES = 30
_THOUSANDS = re.compile(r"[1-9]\d?(?: \d{3}){2}|[1-9]\d{0,2} \d{3}")
_SMALL_NUMBER = re.compile(r"\d{1,6}")
_ID_AND_NAME = re.compile(r"(\S*\d)\s+[^\s+].*")


def _join_thousands(source: Source, entries: list[Id]) -> Iterator[Id]:
    """Read `12 345 678`, as a spreadsheet may write it, as one PMID."""
    has_warned = False
    for line, group in groupby(entries, lambda entry: entry.line):
        ids = list(group)
        if not _THOUSANDS.fullmatch(written := " ".join(entry.text for entry in ids)):
            yield from ids
            continue
        yield (number := Id(line, written.replace(" ", "")))
        if " 0" not in written and not has_warned:
            message = "%s, line %d: %s is read as the one PMID %s. If these are several, give one a line."
            log.warning(message, source.name, line, written, number.text)
            has_warned = True


def names_pmids(column: str) -> bool:
    return column in PMID_COLUMNS or _LIKE_PMID.fullmatch(column) is not None


def _columns_like_pmid(source: Source) -> list[str]:
    """The one column with a name such as `PubMedID` or `article_pmid`, if there is one."""
    lines = source.head().splitlines()[:_HEADER_LINES]
    rows = (cells for line in lines if len(cells := re.split(r"[,;|\t]", line)) > 1)
    names = {name for row in rows for name in map(column_name, row) if names_pmids(name)}
    table = find_table(source, names) if names else None
    found = [name for name in table.columns if name in names] if table else []
    if table and found[1:]:
        cause = f"the PMIDs could be in the column {' or '.join(found)}. Name the right one pmid."
        raise InputError(source.name, table.line, cause)
    return found


def _is_article(text: str) -> bool:
    return not _SMALL_NUMBER.fullmatch(text) and bool(normalise_pmid(text))


def read_articles(source: Source) -> list[Id]:
    is_named = find_table(source, PMID_COLUMNS) is not None
    listed = read_list(source, PMID_COLUMNS if is_named else _columns_like_pmid(source), _is_article)
    entries = list(_join_thousands(source, listed.ids))
    # Years or row numbers, read as PMIDs, would match nothing and so pass every check.
    small = [entry for entry in entries if _SMALL_NUMBER.fullmatch(entry.text)]
    sure = sum(_is_article(text) or bool(normalise_doi(text)) or "PMC" in text for _, text in entries)
    if listed.has_other_cells and not is_named and small and len(small) >= sure:
        columns = f" Its columns are {', '.join(name for _, name in listed.heading)}." * bool(listed.heading)
        cause = (
            f"the ids read are small numbers, such as {small[0].text}, which may be years or row numbers."
            f"{columns} Give the column of PMIDs the header pmid."
        )
        raise InputError(source.name, small[0].line, cause)
    return entries


def _without_name(text: str) -> str:
    """`D003693` from `D003693 Delirium`."""
    named = _ID_AND_NAME.fullmatch(text)
    return named[1] if named and split_prefix(named[1])[0] not in NAME_PREFIXES else text


def _is_concept(text: str) -> bool:
    return bool(split_prefix(text := _without_name(text))[0] or prefix_by_shape(text))


def read_concepts(source: Source) -> list[Id]:
    listed = read_list(source, _CONCEPT_COLUMNS, _is_concept)
    return [Id(line, _without_name(text)) for line, text in listed.ids]
