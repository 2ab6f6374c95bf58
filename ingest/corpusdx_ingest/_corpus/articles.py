"""Finding a document's PMID, PMCID and DOI in its infons, the id map, its id and its file's name."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import PurePosixPath

from corpusdx_ingest._base import Document, InputError
from corpusdx_ingest._corpus.options import Column, IdType
from corpusdx_ingest._corpus.split_names import splits_in
from corpusdx_ingest._files import Source, read_table
from corpusdx_ingest._ids import NORMALISERS

_PREFIXED = re.compile(r"(pmid|pmcid|pmc)[-_: ]?([0-9]+)(?![^\W_])", re.I)
_LEADING_NUMBER = re.compile(r"[0-9]+(?![^\W_])")
_REPEAT = re.compile(r"-[0-9]+$")
_HEADERS = {
    "document_id": ("document_id", "doc_id", "id", "document"),
    "pmid": ("pmid", "pubmed_id"),
    "pmcid": ("pmcid", "pmc_id", "pmc"),
    "doi": ("doi",),
    "alias": ("alias",),
}


def canonical(kind: str, text: str) -> str | None:
    """`123` for a PMID, `PMC123`, a DOI in lower case; None if the text is no such id."""
    return NORMALISERS[kind](text) if kind in NORMALISERS else text.strip() or None


def ids_in_name(name: str) -> dict[str, str | None]:
    """The article id in a name that also gives its kind: `PMID-123`, `PMC-123-sec-01`, a DOI."""
    if name.isdigit():
        return {}
    if match := _PREFIXED.match(name):
        kind = "pmid" if match[1].lower() == "pmid" else "pmcid"
        return {kind: canonical(kind, match[2])}
    return {"doi": canonical("doi", name)}


@lru_cache(1)
def _ids_in_file_name(file: str, id_type: IdType | None) -> Mapping[str, str]:
    name = PurePosixPath(file).name
    # `pmc_2020_train` names a collection of articles.
    ids = {} if splits_in(name) and not re.match("PMC[0-9]|PMID", name) else ids_in_name(name)
    if id_type and (stem := name.partition(".")[0]).isdigit():
        ids = {id_type: canonical(id_type, stem)}
    return {kind: value for kind, value in ids.items() if value}


IdMap = Mapping[tuple[str, str], Mapping[str, str]]
"""From a kind of id and its value to all that the map says of that article."""


def _map_rows(source: Source, columns: Sequence[Column]) -> list[tuple[int, dict[str, str]]]:
    if not columns:
        table = read_table(source, [name for names in _HEADERS.values() for name in names])
        found = {kind: column for kind, names in _HEADERS.items() if (column := table.find(*names))}
        if len(found) < 2:
            cause = f"an id map needs two of the columns {', '.join(_HEADERS)}."
            raise InputError(source.name, table.line, cause)
        return [(row.line, {kind: row.get(column) for kind, column in found.items()}) for row in table]
    rows: list[tuple[int, dict[str, str]]] = []
    for number, text in source.lines():
        if text.strip() and not text.startswith("#"):
            cells = text.split(next((mark for mark in "\t,;" if mark in text), None))
            if len(cells) < len(columns) or any(map(str.strip, cells[len(columns) :])):
                cause = f"expected {len(columns)} cells ({', '.join(columns)}), but found {len(cells)}."
                raise InputError(source.name, number, cause)
            rows.append((number, {k: v.strip() for k, v in zip(columns, cells, strict=False) if k != "skip"}))
    return rows


def read_id_map(source: Source, columns: Sequence[Column]) -> IdMap:
    """`columns` names those of a file with no header. Without `document_id`, any id finds the others."""
    articles: dict[tuple[str, str], dict[str, str]] = {}
    for number, cells in _map_rows(source, columns):
        ids = {}
        for kind, text in cells.items():
            if value := canonical(kind, text):
                ids[kind] = value
            elif text.lower() not in ("", "-", "0", "na", "n/a", "#n/a", "nan", "none", "null"):
                raise InputError(source.name, number, f"{text!r} is no {kind.upper()}.")
        for kind in ids.keys() & ({"document_id"} if "document_id" in cells else NORMALISERS.keys()):
            known = articles.setdefault((kind, ids[kind]), {})
            if clash := [key for key in ids if known.setdefault(key, ids[key]) != ids[key]]:
                cause = f"{ids[kind]} has the {clash[0]} {ids[clash[0]]} here, and {known[clash[0]]} above."
                raise InputError(source.name, number, cause)
    return articles


@dataclass(frozen=True)
class ArticleRules:
    id_type: IdType | None = None
    """What a bare number at the start of a document id is, where the user or a recipe says so."""
    id_map: IdMap = field(default_factory=dict)

    def identify(self, document: Document, file: str) -> dict[str, str]:
        """The document's `pmid`, `pmcid`, `doi` and `alias`, as far as they are known."""
        infons, name = document.infons, document.id if document.has_own_id else ""
        if infons == {"pmid": name} and name.isdigit() and not (self.id_map or self.id_type):
            # Most documents of a large corpus are such, so they skip the rules below.
            pmid = canonical("pmid", name)
            return {"pmid": pmid} if pmid else dict(_ids_in_file_name(file, None))
        ids = {kind: canonical(kind, infons[kind]) for kind in NORMALISERS if kind in infons}
        by_name = self._mapped_name(name) if self.id_map else {}
        # PubTator's ids are PMIDs only by custom.
        if (self.id_type in ("pmcid", "none") or "pmid" in by_name) and ids.get("pmid") == name.lstrip("0"):
            del ids["pmid"]
        stated = ids_in_name(name)
        if (
            self.id_type in ("pmid", "pmcid")
            and (number := _LEADING_NUMBER.match(name))
            and not stated.get("doi")
        ):
            stated = {self.id_type: canonical(self.id_type, number[0])}
        known = {kind: value for source in (stated, ids, by_name) for kind, value in source.items() if value}
        if not known and self.id_type != "none":
            known = dict(_ids_in_file_name(file, self.id_type))
        for kind, value in list(known.items()):
            if mapped := self._mapped(kind, value):
                known = {**mapped, **known}
        return known

    def is_mapped(self, article: Mapping[str, str]) -> bool:
        """Whether the id map has a row for an article that `identify` gave."""
        return any(pair in self.id_map for pair in article.items())

    def _mapped_name(self, name: str) -> Mapping[str, str]:
        return self._mapped("document_id", name) or self._mapped("document_id", _REPEAT.sub("", name))

    def _mapped(self, kind: str, value: str) -> Mapping[str, str]:
        return self.id_map.get((kind, value), {})
