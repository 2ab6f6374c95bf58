"""Leaves out the documents of an exported `exclusion_list`, given where a table of splits can be."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import pyarrow as pa
import pyarrow.parquet as pq

from corpusdx_ingest._base import Finding, InputError
from corpusdx_ingest._corpus.listed_splits import DocumentIndex, Placed
from corpusdx_ingest._corpus.moving_documents import moved_key
from corpusdx_ingest._corpus.split_names import in_order
from corpusdx_ingest._files import Source, find_table

_MARKS = ("test_bundle", "test_bundles")
"""A column of the table, and one of the query `leave_out_of_training`."""
_JSON_ROWS = re.compile(r"\s*\[\s*[{\]]")
_NEEDED = ("corpus", "split", "document_id")


class Exclusion(NamedTuple):
    line: int | None
    corpus: str
    split: str
    document_id: str
    test_bundle: str
    document_key: str


@dataclass(frozen=True)
class Exclusions:
    file: str
    rows: Sequence[Exclusion]

    def _of(self, corpus: str) -> list[Exclusion]:
        """The rows of a corpus. Of two splits that are listed for each other, the later stays whole."""
        own = [row for row in self.rows if row.corpus == corpus]
        pairs = {(row.test_bundle.removeprefix(f"{corpus}/"), row.split) for row in own}
        spared = {
            (f"{corpus}/{tested}", split)
            for tested, split in pairs
            if (split, tested) in pairs and in_order(sorted((tested, split)))[-1] == split
        }
        return [row for row in own if (row.test_bundle, row.split) not in spared]

    def _named(
        self, corpus: str, documents: Sequence[Placed], index: DocumentIndex
    ) -> dict[Exclusion, list[int]]:
        """The places of the documents that each row of a corpus names."""
        named = {}
        for row in self._of(corpus):
            places = [
                at
                for at in index.places(index.find(row.document_id, "document_id"))
                if documents[at].split == row.split
            ]
            # The key tells apart documents of one id, as long as the corpus has the same name and files.
            named[row] = [
                at
                for at in places
                if row.document_key.lstrip("'") in (str(documents[at].key), str(moved_key(documents[at])))
            ] or places
        return named

    def _for(self, corpus: str, documents: Sequence[Placed]) -> dict[Exclusion, list[int]]:
        """The rows of this corpus; under a new name, those of the listed corpus whose documents it has."""
        index, listed = DocumentIndex(documents), sorted({row.corpus for row in self.rows})
        if corpus in listed:
            return self._named(corpus, documents, index)
        fitting = {
            name: named for name in listed if all((named := self._named(name, documents, index)).values())
        }
        if len({frozenset(at for own in named.values() for at in own) for named in fitting.values()}) > 1:
            cause = f"has no row for {corpus}, whose documents fit those of {' and of '.join(fitting)}."
            raise InputError(self.file, None, f"{cause} Keep only the rows of one corpus.")
        return next(iter(fitting.values()), {})

    def apply(self, corpus: str, documents: Sequence[Placed], findings: list[Finding]) -> list[Placed]:
        """The documents that stay, each in its split."""
        excluded: dict[int, Exclusion] = {}
        named = self._for(corpus, documents)
        for row, places in named.items():
            excluded |= {at: row for at in places if at not in excluded}
            if not places:
                message = f"{row.document_id} is listed, but the split {row.split} has no such document."
                findings.append(Finding("listed_document_missing", "warning", message, self.file, row.line))
        if not named:
            message = f"The exclusion list has no rows for {corpus}, so no document is left out."
            findings.append(Finding("nothing_excluded", "warning", message, self.file))
        if len(excluded) == len(documents):
            raise InputError(self.file, None, f"lists every document of {corpus}, so none would be left.")
        for at, row in sorted(excluded.items()):
            one = documents[at]
            message = f"{one.document_id} is left out, as {self.file} lists it for {row.test_bundle}."
            findings.append(
                Finding("document_left_out", "info", message, one.file, one.line, one.document_id)
            )
        return [document for at, document in enumerate(documents) if at not in excluded]


def _records(source: Source) -> Iterator[tuple[int | None, Mapping[str, object]]] | None:
    """The rows, with their lines, of a list in any format of `export` or `query`; None for another table."""
    is_parquet = source.path.suffix.lower() == ".parquet"
    if not (is_parquet or _JSON_ROWS.match(source.head())):
        table = find_table(source, _MARKS)
        if table is None or not table.find(*_MARKS):
            return None
        return ((row.line, {name: row.get(name) for name in table.columns}) for row in table)
    try:
        if is_parquet:
            records = pq.read_table(source.path).to_pylist()
        else:
            records = json.loads("\n".join(line for _, line in source.lines()))
    except (ValueError, RecursionError, pa.ArrowException) as error:
        raise InputError(source.name, getattr(error, "lineno", None), f"cannot be read: {error}") from None
    if not (
        isinstance(records, list) and all(isinstance(one, dict) and one.keys() & _MARKS for one in records)
    ):
        cause = f"is no exclusion list, which has the column {_MARKS[0]}. A table of splits must be CSV."
        raise InputError(source.name, None, cause)
    return ((None, record) for record in records)


def read_exclusions(source: Source) -> Exclusions | None:
    """None if the file is a table of splits, and no exclusion list."""
    if (records := _records(source)) is None:
        return None
    rows = []
    for line, record in records:
        cells = {name: str(record.get(name) or "") for name in Exclusion._fields[1:]}
        corpus, _, split = str(record.get("bundle") or "").partition("/")
        others = {"corpus": corpus, "split": split, "test_bundle": str(record.get(_MARKS[1]) or "")}
        cells |= {name: value for name, value in others.items() if not cells[name]}
        if missing := [name for name in _NEEDED if not cells[name]]:
            raise InputError(source.name, line, f"a row of the exclusion list has no {missing[0]}.")
        rows.append(Exclusion(line, **cells))
    return Exclusions(source.name, rows)
