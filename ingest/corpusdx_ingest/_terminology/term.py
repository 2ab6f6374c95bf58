"""What every reader of a terminology yields, and its compact form in Arrow."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, chain, islice
from typing import Any, NamedTuple

import pyarrow as pa

from corpusdx_ingest._base import Finding, progress
from corpusdx_ingest._terminology.curies import cross_reference, curie
from corpusdx_ingest._terminology.owl import BUILT_IN


class Term(NamedTuple):
    """One record of a file. Identifiers are CURIEs, spelled as in the corpora."""

    identifier: str
    line: int | None
    name: str | None
    concept_type: str = "term"
    parents: Sequence[str] = ()
    synonyms: Sequence[str] = ()
    tree_numbers: Sequence[str] = ()
    is_obsolete: bool = False
    alternatives: Sequence[str] = ()
    successors: Sequence[str] = ()
    cross_references: Sequence[str] = ()


@dataclass
class Notes:
    """The release that a file states, and the findings made while reading it."""

    version: str | None = None
    date: str | None = None
    findings: list[Finding] = field(default_factory=list)


_BATCH = 5_000
_TEXT, _TEXTS = pa.string(), pa.list_(pa.string())
_SINGLE = {
    "identifier": _TEXT,
    "line": pa.int32(),
    "name": _TEXT,
    "concept_type": _TEXT,
    "is_obsolete": pa.bool_(),
}
SCHEMA = pa.schema([(name, _SINGLE.get(name, _TEXTS)) for name in Term._fields])


def to_term(identifier: str, line: int | None, statements: Iterable[tuple[str, str]]) -> Term:
    """Make a term from (OBO tag, value) pairs. Of several names, the first is kept."""
    values: dict[str, list[str]] = defaultdict(list)
    for tag, value in statements:
        if value.strip():
            values[tag].append(value.strip())
    return Term(
        identifier,
        line,
        next(iter(values["name"]), None),
        parents=[curie(parent) for parent in values["is_a"] if parent not in BUILT_IN],
        synonyms=values["synonym"],
        is_obsolete=any(flag.lower() in ("true", "1") for flag in values["is_obsolete"]),
        alternatives=list(map(curie, values["alt_id"])),
        successors=list(map(curie, values["replaced_by"])),
        cross_references=list(filter(None, map(cross_reference, values["xref"]))),
    )


def _column(values: Sequence[Any], kind: pa.DataType) -> pa.Array:
    if kind != _TEXTS:
        return pa.array(values, kind)
    # Several times faster than Arrow's own conversion of nested lists.
    offsets = pa.array(list(accumulate(map(len, values), initial=0)), pa.int32())
    return pa.ListArray.from_arrays(offsets, pa.array(list(chain.from_iterable(values)), _TEXT))


def _batch(terms: Sequence[Term]) -> pa.RecordBatch:
    columns = zip(*terms, strict=True)
    arrays = [_column(values, kind) for values, kind in zip(columns, SCHEMA.types, strict=True)]
    return pa.record_batch(arrays, schema=SCHEMA)


def to_batches(terms: Iterator[Term], file: str) -> list[pa.RecordBatch]:
    batches = []
    with progress(f"Reading {file}", None, "terms") as advance:
        while batch := list(islice(terms, _BATCH)):
            batches.append(_batch(batch))
            advance(len(batch))
    return batches
