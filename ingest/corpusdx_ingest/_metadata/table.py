"""A spreadsheet of articles, one to a row, or a plain list of their ids."""

import re
import unicodedata

from corpusdx_ingest._base import Finding, InputError
from corpusdx_ingest._files import Row, Source, Table, find_table, read_ids
from corpusdx_ingest._ids import NORMALISERS, normalise_doi, normalise_pmcid, normalise_pmid, plain_digits
from corpusdx_ingest._metadata import records
from corpusdx_ingest._metadata.records import Article, Heading, Items, Journal

_IDS = {
    "pmid": ("pmid", "pubmed_id", "pubmedid", "pubmed", "pm_id"),
    "pmcid": ("pmcid", "pmc_id", "pmc"),
    "doi": ("doi",),
    "document_id": ("document_id", "documentid", "doc_id"),
}
_FACTS = {
    "year": (
        "year",
        "publication_year",
        "pub_year",
        "pubyear",
        "publication_date",
        "pub_date",
        "pubdate",
    ),
    "journal": (
        "journal",
        "journal_title",
        "journal_name",
        "journal_book",
        "source_title",
        "publication_title",
    ),
    "nlm_id": ("nlm_id", "nlmid", "nlm_unique_id", "nlmuniqueid"),
    "issn": ("issn", "issns", "print_issn"),
    "eissn": ("eissn", "e_issn"),
    "mesh": ("mesh", "mesh_ids", "mesh_id", "mesh_headings", "mesh_terms", "headings"),
}
_COLUMNS = _IDS | _FACTS | {"title": ("title", "article_title"), "corpus": ("corpus",), "split": ("split",)}
_NAMES = [name for names in _COLUMNS.values() for name in names]
_NOTHING = frozenset(
    ("", "-", "--", "–", "—", "?", ".", "na", "n/a", "#n/a", "<na>", "nan", "null", "none", "unknown", "\\n")
)
# Spreadsheets count days from 1900 or from 1904, and the file does not say which.
_DAY_NUMBER = re.compile(r"[0-9]{5}(?:[.,][0-9]+)?")
_DAY_HINT = " If it is a spreadsheet's day number, format the column as dates, and save the file again."


def _table(source: Source) -> Table | None:
    table = find_table(source, _NAMES)
    return table if table and any(table.find(*names) for names in _IDS.values()) else None


def is_table(source: Source, *, needs_facts: bool) -> bool:
    """Whether the file has a header with a column of ids and, if `needs_facts`, one of facts or other ids."""
    table = _table(source)
    if table is None or any(map(str.isdigit, table.columns)):
        return False
    known = sum(bool(table.find(*names)) for names in (_IDS | _FACTS).values())
    return known > 1 or not (needs_facts or len(table.columns) == 1 or table.find(*_IDS["document_id"]))


def read(source: Source) -> Items:
    table = _table(source)
    assert table
    columns = {field: table.find(*names) for field, names in _COLUMNS.items()}
    if unread := [name for name in table.columns if name not in columns.values()]:
        message = f"These columns are not read: {', '.join(unread)}."
        yield Finding("metadata_unread_columns", "info", message, source.name, table.line)
    for row in table:
        yield from _row(source, row, columns)


def _row(source: Source, row: Row, columns: dict[str, str | None]) -> Items:
    def unread(field: str, text: str, hint: str = "") -> Finding:
        message = f"The {field} {text!r} cannot be read, and counts as unknown.{hint}"
        return Finding("metadata_unread_value", "warning", message, source.name, row.line)

    texts = {field: " ".join(row.get(column).split()) for field, column in columns.items()}
    cells = {field: _unwrapped(text) for field, text in texts.items() if text.lower() not in _NOTHING}
    ids = {}
    for field, normalise in NORMALISERS.items():
        text = "" if cells.get(field) == "0" else cells.get(field, "")
        ids[field] = normalise(text)
        if not ids[field] and field == "pmid" and re.match(r"(?i)(?:pmc)?[0-9]", text):
            cause = f"{text!r} is not a PMID. Write all its digits, as in 12345678, and nothing else."
            raise InputError(source.name, row.line, cause)
        if text and not ids[field]:
            yield unread(field.upper(), text)
    if not any(ids.values()) and "document_id" not in cells:
        message = "The row names no article or document, so it is left out."
        yield Finding("metadata_without_id", "warning", message, source.name, row.line)
        return

    year = _year(plain_digits(cells.get("year", "")))
    if "year" in cells and not year:
        yield unread("year", cells["year"], _DAY_HINT if _DAY_NUMBER.fullmatch(cells["year"]) else "")
    numbers = []
    for text in filter(None, (cells.get("issn"), cells.get("eissn"))):
        found = re.findall(r"\b[0-9]{4}\W?[0-9]{3}[0-9Xx]\b", text.zfill(8) if text.isdigit() else text)
        numbers += found
        if not found:
            yield unread("ISSN", text)
    nlm_id = records.nlm_id(plain_digits(cells.get("nlm_id", "")))
    if nlm_id and not re.fullmatch("[0-9]+[A-Z]?", nlm_id):
        yield unread("NLM id", nlm_id)
        nlm_id = None
    yield Article(
        "table" if cells.keys() & {"title", *_FACTS} else "ids",
        row.line,
        ids["pmid"],
        ids["pmcid"],
        ids["doi"],
        corpus=cells.get("corpus") if "document_id" in cells else None,
        split=cells.get("split") if "document_id" in cells else None,
        document_id=cells.get("document_id"),
        title=cells.get("title"),
        year=year,
        journal=records.named(Journal("table", nlm_id, cells.get("journal"), None, records.issns(numbers))),
        headings=_headings(row.get(columns["mesh"])) if "mesh" in cells else (),
    )


def _unwrapped(text: str) -> str:
    """Take off the `="0123"` or `'0123` with which a spreadsheet keeps digits as text."""
    return found[1] or found[2] if (found := re.fullmatch(r"""="(.+)"|'([0-9]+)""", text)) else text


def _year(text: str) -> int | None:
    compact = re.fullmatch(r"([0-9]{4})(?:0[1-9]|1[0-2])(?:[0-3][0-9])?", text)
    return records.first_year(compact[1] if compact else text)


def _headings(text: str) -> tuple[Heading, ...]:
    headings = []
    text = text if re.search("[|;]", text) else re.sub("(?<!,)\n", ";", text)
    text = _unwrapped(" ".join(unicodedata.normalize("NFC", text).split()))
    # Names hold commas, so only ids may be separated by them.
    for part in re.split(r"[|;]|(?<=['\"]),\s*(?=['\"])", text.removeprefix("[").removesuffix("]")):
        name = re.sub(r"/\s*(?:[*a-z].*|$)", "", part).strip(" *'\"")
        if ids := re.findall(r"\bD[0-9]{6}(?:[0-9]{3})?\b", part.upper()):
            headings += [Heading(records.descriptor(one), None) for one in ids]
        elif name:
            headings.append(Heading(None, name))
    return tuple(dict.fromkeys(headings))


def _listed(line: int, text: str) -> Article | None:
    if pmid := normalise_pmid(text):
        return Article("ids", line, pmid)
    pmcid, doi = normalise_pmcid(text), normalise_doi(text)
    return Article("ids", line, pmcid=pmcid, doi=doi) if pmcid or doi else None


def is_list(source: Source) -> bool:
    """Whether the file is a list with no table around it, most of whose entries are ids of articles."""
    if (table := _table(source)) and table.find(*_IDS["document_id"]):
        return False
    ids = read_ids(source)
    return sum(_listed(*one) is not None for one in ids) > len(ids) / 2


def read_list(source: Source) -> Items:
    table = _table(source)
    prefix = "PMC" if table and table.find(*_IDS["pmcid"]) else ""
    for line, text in read_ids(source):
        message = f"{text!r} is not a PMID, PMCID or DOI, so it is left out."
        yield _listed(line, prefix + text if text.isdigit() else text) or Finding(
            "metadata_without_id", "warning", message, source.name, line
        )
