"""Span, token and link agreement: for each pair of annotators, and as the mean over pairs."""

import math
import re
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np

from corpusdx._decide import Counts, Row, bootstrap, interval
from corpusdx._publish.agree.versions import Document, Version

MEASURES = {"span": "f1", "token": "f1", "link": "agreement"}
"""Each with the name of its figure."""

Pair = tuple[str, str]


class Tally(NamedTuple):
    """The items that each of two annotators has, and that both have."""

    first: int
    second: int
    shared: int


_Tallies = dict[Pair, dict[int, Tally]]
"""By pair, then by the number of the document."""


def _tokens(version: Version, starts: list[int], ends: list[int]) -> set[tuple[int, str]]:
    return {
        (place, span.label)
        for span in version
        for start, end in span.fragments
        if start < end
        for place in range(bisect_right(ends, start), bisect_left(starts, end))
    }


def _by_label(one: set[Any], other: set[Any]) -> Iterator[tuple[str | None, Tally]]:
    """Compare two sets of (place, label): as a whole, under the label None, and for each label."""
    counts = [Counter(label for _, label in items) for items in (one, other, one & other)]
    yield None, Tally(*(count.total() for count in counts))
    for label in counts[0] | counts[1]:
        yield label, Tally(*(count[label] for count in counts))


def _link_tallies(one: Version, other: Version) -> Iterator[tuple[str | None, Tally]]:
    """As an F1 whose two sides are all compared spans, which is the share of equal links."""
    compared = {span for span in one.keys() & other.keys() if one[span] or other[span]}
    for label, tally in _by_label(compared, {span for span in compared if one[span] == other[span]}):
        yield label, Tally(tally.first, tally.first, tally.shared)


def _f1(tallies: Iterable[Tally]) -> float | None:
    first, second, shared = map(sum, zip(Tally(0, 0, 0), *tallies, strict=True))
    return 2 * shared / (first + second) if first + second else None


def _mean(figures: Iterable[float | None]) -> float | None:
    return fmean(known) if (known := [figure for figure in figures if figure is not None]) else None


class Agreement:
    """The agreement on documents that two or more annotators did."""

    def __init__(self, documents: Sequence[Document], linkers: set[str], resamples: int, seed: int) -> None:
        """`linkers` are the annotators who link at all."""
        self._documents = documents
        self._cells: defaultdict[tuple[str, str | None], _Tallies] = defaultdict(dict)
        """By measure and label."""
        for number, document in enumerate(documents):
            self._count(number, document, linkers)
        cells = {
            (*cell, pair): Counts(
                np.array(list(own), dtype=np.int64),
                np.array([(t.first, t.shared, t.second, t.shared) for t in own.values()], dtype=float),
            )
            for cell, pairs in self._cells.items()
            for pair, own in pairs.items()
        }
        resampled = bootstrap(list(cells.values()), len(documents), resamples, seed)[:, :, 2]
        self._resampled = dict(zip(cells, resampled, strict=True))

    def _count(self, number: int, document: Document, linkers: set[str]) -> None:
        runs = [run.span() for run in re.finditer(r"\S+", document.text)]
        starts, ends = [start for start, _ in runs], [end for _, end in runs]
        tokens = {name: _tokens(version, starts, ends) for name, version in document.versions.items()}
        for pair in combinations(document.versions, 2):
            one, other = (document.versions[name] for name in pair)
            measured = {
                "span": _by_label(set(one), set(other)),
                "token": _by_label(tokens[pair[0]], tokens[pair[1]]),
                "link": _link_tallies(one, other) if linkers.issuperset(pair) else iter(()),
            }
            for measure, tallies in measured.items():
                for label, tally in tallies:
                    self._cells[measure, label].setdefault(pair, {})[number] = tally

    def _measure(self, measure: str, label: str | None, only: Pair | None) -> Row | None:
        pairs = {
            pair: own for pair, own in self._cells.get((measure, label), {}).items() if only in (None, pair)
        }
        figure = _mean(_f1(own.values()) for own in pairs.values())
        if figure is None and measure == "link":
            return None
        tallies = [tally for own in pairs.values() for tally in own.values()]
        first, second, shared = map(sum, zip(Tally(0, 0, 0), *tallies, strict=True))
        counts = {"first": first, "second": second, "shared": shared}
        ends = None
        # Resamples of one document are all alike, and would pass for certainty.
        if len({number for own in pairs.values() for number, tally in own.items() if any(tally)}) > 1:
            samples = np.array([self._resampled[measure, label, pair] for pair in pairs])
            ends = interval(np.ma.filled(np.ma.masked_invalid(samples).mean(axis=0), math.nan))
        return {
            MEASURES[measure]: figure,
            "interval": ends,
            **({"spans": first, "equal": shared} if measure == "link" else counts),
        }

    def figures(self, label: str | None = None, pair: Pair | None = None) -> Row:
        """Each measure as the mean over pairs, or for one pair. Its counts are sums over those pairs."""
        return {measure: self._measure(measure, label, pair) for measure in MEASURES}

    def _labels(self, pair: Pair | None = None) -> list[str]:
        return sorted(
            label
            for (measure, label), pairs in self._cells.items()
            if measure == "span" and label is not None and (pair is None or pair in pairs)
        )

    def by_label(self, pair: Pair | None = None) -> list[Row]:
        return [{"label": label, **self.figures(label, pair)} for label in self._labels(pair)]

    def by_pair(self, annotators: Sequence[str]) -> list[Row]:
        return [
            {
                "annotators": list(pair),
                "documents": len(self._cells["span", None].get(pair, ())),
                **self.figures(pair=pair),
                "labels": self.by_label(pair),
            }
            for pair in combinations(annotators, 2)
        ]

    def by_document(self) -> list[Row]:
        """The documents with the least span agreement come first."""
        rows: list[Row] = []
        for number, document in enumerate(self._documents):
            rows.append({"document_id": document.first.document_id, "annotators": list(document.versions)})
            for measure, name in MEASURES.items():
                pairs = self._cells.get((measure, None), {}).values()
                figure = _mean(_f1([own[number]]) for own in pairs if number in own)
                rows[-1][measure] = None if figure is None and measure == "link" else {name: figure}
        return sorted(rows, key=lambda row: math.inf if row["span"]["f1"] is None else row["span"]["f1"])
