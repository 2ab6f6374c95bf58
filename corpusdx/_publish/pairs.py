"""The pairs of bundles that the report shows. Of a corpus with many splits, it leaves most of them out."""

from collections import Counter
from collections.abc import Iterable
from typing import Any, NamedTuple

from corpusdx._warehouse import Connection, literal, rows

Row = dict[str, Any]

MOST_SPLITS = 10
WORST_LEAKS = 20
_FOR_ALL = "For all of them, run: corpusdx report --all-pairs"

# A headline split's matches in other corpora stay, because the overview's sentences link to them.
_LEAKS = """
    select
        right_corpus as corpus, left_bundle, right_bundle,
        left_corpus <> right_corpus
            and right_bundle in (select right_bundle from comparisons where is_headline) as is_linked
    from leakage_matrix
    where shared > 0 and right_corpus in ({corpora})
    order by left_bundle = right_bundle, share desc, shared desc, right_bundle, left_bundle
"""


def _compared(con: Connection, bundles: list[Row]) -> list[Row]:
    place = {row["bundle"]: index for index, row in enumerate(bundles)}
    found = []
    for row in rows(con, "select * from comparisons"):
        left, right, corpus = row["left_bundle"], row["right_bundle"], row["corpus"]
        suites = row["suites"].split(", ")
        choices = ["main"] if row["is_headline"] or suites != ["splits"] else []
        label = f"{left} → {right}"
        if corpus is not None:
            by_names = f"{left[len(corpus) + 1 :]}-{right[len(corpus) + 1 :]}"
            # A fold and its rest stand in for the pairs of splits.
            choices.append(by_names if "splits" in suites else "splits")
            label = f"{left} → {right[len(corpus) + 1 :]}"
        choices += ["all", *suites]
        pair = {"pair": label, "left_bundle": left, "right_bundle": right, "choices": choices}
        found.append(pair | {"corpus": corpus, "corpora": bundles[place[right]]["corpora"]})
    return sorted(found, key=lambda pair: (place[pair["right_bundle"]], place[pair["left_bundle"]]))


def _listed(names: Iterable[str]) -> str:
    return ", ".join(map(literal, sorted(set(names))))


def _is_among(pairs: list[Row]) -> str:
    lefts, rights = ([row[side] for row in pairs] for side in ("left_bundle", "right_bundle"))
    both = ", ".join(
        f"({literal(left)}, {literal(right)})" for left, right in zip(lefts, rights, strict=True)
    )
    # The first two conditions follow from the third, but DuckDB applies only those early.
    return (
        f"left_bundle in ({_listed(lefts)}) and right_bundle in ({_listed(rights)}) "
        f"and (left_bundle, right_bundle) in ({both})"
    )


class Cut(NamedTuple):
    """Which rows of a query the report keeps, as a condition in SQL."""

    condition: str = "true"
    notes: tuple[tuple[str, str], ...] = ()
    """Each corpus that loses rows, with the sentence that says so."""


class Pairs:
    def __init__(self, con: Connection, bundles: list[Row], *, keep_all: bool) -> None:
        found = _compared(con, bundles)
        splits = Counter(row["corpora"][0] for row in bundles if row["kind"] == "split")
        self._crowded = [name for name, count in splits.items() if count > MOST_SPLITS and not keep_all]
        self._counts = Counter(row["corpus"] for row in found)
        self._con = con
        self.shown = [row for row in found if row["corpus"] not in self._crowded or "main" in row["choices"]]
        self.labels = {(row["left_bundle"], row["right_bundle"]): row["pair"] for row in self.shown}

    def cut_of_comparisons(self) -> Cut:
        """Keep the main pairs."""
        shown = Counter(row["corpus"] for row in self.shown)
        notes = {
            corpus: f"Of the {count:,} pairs of splits of {corpus}, only the main ones are here. {_FOR_ALL}"
            for corpus, count in self._counts.items()
            if shown[corpus] < count
        }
        return Cut(_is_among(self.shown), tuple(notes.items())) if notes else Cut()

    def cut_of_leaks(self) -> Cut:
        """Keep the main pairs and the worst leaks, so that the cut never makes a corpus look clean."""
        if not self._crowded:
            return Cut()
        leaks = rows(self._con, _LEAKS.format(corpora=_listed(self._crowded)))
        kept, notes = [], {}
        for corpus in self._crowded:
            own = [row for row in leaks if row["corpus"] == corpus]
            chosen = [
                row
                for place, row in enumerate(own)
                if place < WORST_LEAKS
                or row["is_linked"]
                or (row["left_bundle"], row["right_bundle"]) in self.labels
            ]
            if len(chosen) < len(own):
                kept += chosen
                notes[corpus] = (
                    f"{len(own):,} pairs of splits of {corpus} share documents. Only {len(chosen):,} are "
                    f"here: the main ones, and those that share most. {_FOR_ALL}"
                )
        if not notes:
            return Cut()
        return Cut(f"corpus not in ({_listed(notes)}) or {_is_among(kept)}", tuple(notes.items()))
