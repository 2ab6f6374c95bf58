"""The places where annotators differ, and the vote on each."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from corpusdx._decide import Row
from corpusdx._publish.agree.versions import Document, Span

_AROUND = 60
"""The characters of context on either side."""


def _places(spans: Iterable[Span]) -> Iterator[list[Span]]:
    """Group the spans that overlap, directly or through others."""
    place: list[Span] = []
    end = 0
    for span in sorted(spans):
        if place and span.start >= end and span.fragments != place[-1].fragments:
            yield place
            place = []
        end = max(end, span.end) if place else span.end
        place.append(span)
    if place:
        yield place


def _votes(document: Document) -> Counter[Span]:
    return Counter(span for version in document.versions.values() for span in version)


def _markers(document: Document, place: Sequence[Span]) -> int:
    """How many annotators have any of these spans."""
    return sum(any(span in version for span in place) for version in document.versions.values())


def _link_votes(document: Document, span: Span, linkers: set[str]) -> Counter[frozenset[str]]:
    return Counter(own[span] for name, own in document.versions.items() if span in own and name in linkers)


def _kind(document: Document, place: Sequence[Span]) -> str:
    choices = {frozenset(span for span in place if span in own) for own in document.versions.values()}
    if frozenset(place) in choices:
        return "missing"
    if len({span.fragments for span in place}) == 1:
        return "label"
    return "boundary" if len({span.label for span in place}) == 1 else "label_and_boundary"


def _row(document: Document, kind: str, place: Sequence[Span]) -> Row:
    start, end, text = place[0].start, max(span.end for span in place), document.text
    first, last = max(start, 0), max(end, 0)
    context = f"{text[max(first - _AROUND, 0) : first]}⟦{text[first:last]}⟧{text[last : last + _AROUND]}"
    return {
        "document_id": document.first.document_id,
        "kind": kind,
        "span_start": start,
        "span_end": end,
        "context": " ".join(context.split()),
        "annotations": {
            name: [
                {
                    "mention": span.mention(text),
                    "label": span.label,
                    "fragments": [list(piece) for piece in span.fragments],
                    "links": sorted(version[span]),
                }
                for span in place
                if span in version
            ]
            for name, version in document.versions.items()
        },
    }


def _in_order(rows: list[Row]) -> list[Row]:
    return sorted(rows, key=lambda row: (row["span_start"], row["span_end"], row["kind"]))


def disagreements(document: Document, linkers: set[str]) -> list[Row]:
    """A row for each place whose spans not all annotators have, and for each span with differing links."""
    votes = _votes(document)
    disputed = _places(span for span, count in votes.items() if count < len(document.versions))
    rows = [_row(document, _kind(document, place), place) for place in disputed]
    rows += [
        _row(document, "link", [span])
        for span in sorted(votes)
        if len(_link_votes(document, span, linkers)) > 1
    ]
    return _in_order(rows)


def majority(document: Document, linkers: set[str]) -> tuple[list[tuple[Span, str | None]], list[Row]]:
    """The spans that over half of the document's annotators have, with their links; and the ties.

    A tied span is left out. A span whose links are tied is kept without one.
    """
    votes, half = _votes(document), len(document.versions) / 2
    kept: list[tuple[Span, str | None]] = []
    ties = []
    for place in _places(span for span, count in votes.items() if count < len(document.versions)):
        is_open = max(votes[span] for span in place) <= half <= _markers(document, place)
        if is_open or any(votes[span] == half for span in place):
            ties.append(_row(document, _kind(document, place), place))
    for span in sorted(span for span, count in votes.items() if count > half):
        leaders = _link_votes(document, span, linkers).most_common(2)
        if leaders[1:] and leaders[0][1] == leaders[1][1]:
            ties.append(_row(document, "link", [span]))
            leaders = []
        kept += [(span, link) for link in sorted(leaders[0][0] if leaders else ())] or [(span, None)]
    return kept, _in_order(ties)
