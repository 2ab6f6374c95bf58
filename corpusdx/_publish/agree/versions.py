"""Finds each annotator's version of each document, with all offsets in one text."""

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from corpusdx._decide import (
    NO_LETTERS,
    Pairing,
    Row,
    Ruler,
    ScopedWarehouse,
    Text,
    carry,
    full_texts,
    id_and_letters,
    read_texts,
    some,
)


class Span(NamedTuple):
    fragments: tuple[tuple[int, int], ...]
    label: str

    @property
    def start(self) -> int:
        return self.fragments[0][0]

    @property
    def end(self) -> int:
        return max(end for _, end in self.fragments)

    def mention(self, text: str) -> str:
        return " ... ".join(text[max(start, 0) : max(end, 0)] for start, end in self.fragments)


Version = dict[Span, frozenset[str]]
"""One annotator's spans in a document, each with its links: none, one, or more if it is annotated twice."""


@dataclass
class Document:
    first: Text
    """The copy of the first annotator who has it. All offsets are in its text."""
    text: str = ""
    versions: dict[str, Version] = field(default_factory=dict)
    """By annotator, for those who did the document."""


# The links are the stored ones, as the strict convention takes NIL out of those of `annotations`.
_SPANS = """
with fragments as (
    select document_key, annotation_index, list([span_start, span_end] order by span_start) as fragments
    from raw.fragments
    semi join document_sides using (document_key)
    group by all
)

select document_key, coalesce(fragments.fragments, [[own.span_start, own.span_end]]), own.label, stored.link
from scoped_annotations as own
semi join document_sides using (document_key)
inner join raw.annotations as stored using (document_key, annotation_index)
left join fragments using (document_key, annotation_index)
where not own.is_part
"""
_EMPTY = """
select distinct document_key from document_sides anti join raw.annotations using (document_key)
"""


def _letters(document: Text) -> Hashable | None:
    return None if document.letters == NO_LETTERS else document.letters


def _copies(scoped: ScopedWarehouse, annotators: Sequence[str], skipped: set[int]) -> list[dict[str, Text]]:
    """For each document, its copy by annotator. Copies have the same text, apart from white space."""
    firsts: list[Text] = []
    copies: dict[int, dict[str, Text]] = {}
    for annotator in annotators:
        own = [one for one in read_texts(scoped, "raw.documents", annotator) if one.key not in skipped]
        pairing = Pairing(firsts, own)
        for likeness in (id_and_letters, _letters):
            for first, copy in pairing.by(likeness):
                copies[first.key][annotator] = copy
        firsts = firsts + pairing.right
        copies |= {copy.key: {annotator: copy} for copy in pairing.right}
    return list(copies.values())


def _stored_versions(scoped: ScopedWarehouse) -> dict[int, Version]:
    versions: dict[int, Version] = {}
    for key, fragments, label, link in scoped.con.execute(_SPANS).fetchall():
        _add(versions.setdefault(key, {}), Span(tuple(map(tuple, fragments)), label), frozenset([link]))
    return versions


def _add(version: Version, span: Span, links: frozenset[str]) -> None:
    version[span] = version.get(span, frozenset()) | frozenset(filter(None, links))


def _carried(version: Version, source: str, target: str) -> Version:
    if source == target:
        return version
    rulers = Ruler(source), Ruler(target)
    moved: Version = {}
    for span, links in version.items():
        _add(moved, Span(tuple(carry(*piece, *rulers) for piece in span.fragments), span.label), links)
    return moved


def _warn_of_empty(scoped: ScopedWarehouse, copies: list[dict[str, Text]], empty: set[int]) -> None:
    counts = Counter(
        annotator
        for own in copies
        for annotator, copy in own.items()
        if copy.key in empty and any(other.key not in empty for other in own.values())
    )
    if counts:
        scoped.warn(
            "empty_documents",
            "Documents with no annotation, where another annotator has some, count as done: "
            f"{some([f'{count:,} of {name}' for name, count in counts.items()])}. "
            "If they were never begun, add --skip-empty.",
        )


def read_documents(scoped: ScopedWarehouse, annotators: Sequence[str], *, skip_empty: bool) -> list[Document]:
    """Every document that any of the annotators did. Each annotator must be a side of `scoped`."""
    empty = set(scoped.column(_EMPTY))
    copies = _copies(scoped, annotators, empty if skip_empty else set())
    _warn_of_empty(scoped, copies, empty)
    texts = full_texts(scoped, "raw.documents", (copy.key for own in copies for copy in own.values()))
    stored, documents = _stored_versions(scoped), []
    for own in copies:
        first = next(iter(own.values()))
        versions = {
            name: _carried(stored.get(copy.key, {}), texts[copy.key], texts[first.key])
            for name, copy in own.items()
        }
        documents.append(Document(first, texts[first.key], versions))
    return documents


def other_texts(scoped: ScopedWarehouse, documents: Sequence[Document]) -> list[Row]:
    """List and warn of the ids under which annotators have different texts, which cannot be compared."""
    by_id: dict[str, list[list[str]]] = {}
    for document in documents:
        if document.first.own_id is not None:
            by_id.setdefault(document.first.own_id, []).append(list(document.versions))
    rows = [
        {"document_id": name, "annotators": groups}
        for name, groups in by_id.items()
        if any(set(groups[0]).isdisjoint(group) for group in groups[1:])
    ]
    if rows:
        ids = some([row["document_id"] for row in rows])
        message = f"Ids under which annotators have different texts are not compared: {len(rows):,} ({ids})."
        scoped.warn("other_texts", message)
    return rows
