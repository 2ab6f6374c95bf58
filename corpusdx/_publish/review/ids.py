"""A candidate's id. It says which place is meant and how that was annotated, whatever else a sheet loses."""

import re
from collections.abc import Iterable, Sequence
from hashlib import blake2b
from typing import NamedTuple

from corpusdx._decide import ScopedWarehouse

_ID = re.compile(r"(\w+)\.(\w{6})\.(\w{12})\.(-?\d{1,10})\.(-?\d{1,10})\.([ab]\w{8})\.(\w{4})", re.ASCII)

HASHED_DOCUMENTS = """
select
    document_key, own.corpus, own.split, own.document_id,
    left(md5(concat_ws('/', own.corpus, own.split, occurrence)), 6) as copy,
    left(md5(own.document_id || '/' || text_hash), 12) as document
from documents as own
inner join raw.documents as stored using (document_key)
"""
# The links are the stored ones, as the strict convention takes NIL out of those of `annotations`.
_ANNOTATIONS = """
select
    document_key, annotation_index, own.span_start, own.span_end, own.label, own.mention, stored.link,
    own.fragments, own.is_part
from annotations as own
semi join reviewed using (document_key)
inner join raw.annotations as stored using (document_key, annotation_index)
order by document_key, annotation_index
"""


class CandidateId(NamedTuple):
    kind: str
    copy: str
    """A hash of corpus and split, which tells copies of a document apart."""
    document: str
    """A hash of the document's id and text."""
    start: int
    end: int
    state: str
    """`a` and a hash of the annotation; at a bare place, `b` and one of the annotations that overlap it."""
    suggestion: str
    """A hash of the suggested fix."""

    def __str__(self) -> str:
        return ".".join(map(str, self))

    @property
    def is_bare(self) -> bool:
        return self.state[0] == "b"

    @property
    def anywhere(self) -> "CandidateId":
        """What stays when the document moves to another split, or its corpus gets another name."""
        return self._replace(copy="")


def parse_id(text: str) -> CandidateId | None:
    if not (found := _ID.fullmatch(text)):
        return None
    return CandidateId(found[1], found[2], found[3], int(found[4]), int(found[5]), found[6], found[7])


class Present(NamedTuple):
    """An annotation as the warehouse has it."""

    number: int
    start: int
    end: int
    label: str
    mention: str
    link: str | None
    fragments: int
    is_part: bool


def annotations_of(scoped: ScopedWarehouse, keys: Iterable[int]) -> dict[int, list[Present]]:
    found: dict[int, list[Present]] = {key: [] for key in keys}
    scoped.table("reviewed", "document_key bigint", [(key,) for key in found])
    for key, *fields in scoped.con.execute(_ANNOTATIONS).fetchall():
        found[key].append(Present(*fields))
    return found


def digest(size: int, parts: Iterable[object]) -> str:
    return blake2b("\0".join(map(str, parts)).encode(), digest_size=size).hexdigest()


def annotation_state(annotation: Present, others: Sequence[Present]) -> str:
    """With the number of its copies, so that the removal of a duplicate cannot be applied twice."""
    copies = sum(other[1:] == annotation[1:] for other in others)
    return "a" + digest(4, (*annotation[1:], copies))


def bare_state(start: int, end: int, annotations: Sequence[Present]) -> str:
    near = (one for one in annotations if one.start < end and start < one.end and not one.is_part)
    return "b" + digest(4, sorted((one.start, one.end, one.label) for one in near))
