"""The scores of the system whose annotations are in `system_annotations`."""

import math
from dataclasses import dataclass

import numpy as np

from corpusdx._decide.scoped_warehouse import STRATA, Row, ScopedWarehouse
from corpusdx._decide.score.resampling import FIGURES, Counts, Floats, bootstrap, figures, interval, p_value

MEASURES = ("span", "overlap", "span_link", "document_concept")

_COUNTS = ("gold", "found", "predicted", "correct")
_NOTHING = Counts(np.zeros(0, dtype=np.int64), np.zeros((0, 4)))
_Cell = tuple[str, tuple[str, ...], str]
"""A breakdown, one of its values, and a measure."""


@dataclass(frozen=True)
class Sampling:
    documents: int
    resamples: int
    seed: int


def _number(value: float) -> float | None:
    return None if math.isnan(value) else float(value)


def _read_counts(scoped: ScopedWarehouse) -> dict[_Cell, Counts]:
    scoped.run("score/outcomes")
    cells = scoped.run("score/counts")
    sql = f"select position, {', '.join(_COUNTS)} from counts order by breakdown, value, measure, position"
    columns = scoped.con.execute(sql).fetchnumpy()
    positions = np.asarray(columns["position"], dtype=np.int64)
    values = np.column_stack([np.asarray(columns[name], dtype=float) for name in _COUNTS])
    counts, start = {}, 0
    for cell in cells:
        end = start + cell["documents"]
        counts[cell["breakdown"], tuple(cell["value"]), cell["measure"]] = Counts(
            positions[start:end], values[start:end]
        )
        start = end
    return counts


class Scores:
    def __init__(self, scoped: ScopedWarehouse, sampling: Sampling, *, judges_links: bool) -> None:
        self._sampling = sampling
        self._measures = MEASURES if judges_links else MEASURES[:2]
        self._counts = {
            cell: counts for cell, counts in _read_counts(scoped).items() if cell[2] in self._measures
        }
        samples = bootstrap(
            list(self._counts.values()), sampling.documents, sampling.resamples, sampling.seed
        )
        self._samples: dict[_Cell, Floats] = dict(zip(self._counts, samples, strict=True))

    def _measure(self, cell: _Cell) -> Row | None:
        if cell[2] not in self._measures:
            return None
        counts = self._counts.get(cell, _NOTHING)
        totals = counts.values.sum(axis=0)
        row: Row = {
            name: round(float(total), 6) if cell[0] == "branch" else int(total)
            for name, total in zip(_COUNTS, totals, strict=True)
        }
        for index, (name, figure) in enumerate(zip(FIGURES, figures(totals), strict=True)):
            row[name] = _number(figure)
            # One document shows nothing of how documents vary.
            varies = len(counts.positions) > 1
            row[f"{name}_interval"] = interval(self._samples[cell][:, index]) if varies else None
        # A false prediction has no stratum and no branch of the gold.
        if cell[0] in ("stratum", "branch"):
            return {key: row[key] for key in ("gold", "found", "recall", "recall_interval")}
        return row

    def _row(self, breakdown: str, value: tuple[str, ...], measures: tuple[str, ...] = MEASURES) -> Row:
        return {measure: self._measure((breakdown, value, measure)) for measure in measures}

    def _values(self, breakdown: str) -> list[tuple[str, ...]]:
        return sorted({value for name, value, _ in self._counts if name == breakdown})

    def report(self, leakage: dict[str, int]) -> Row:
        """The scores and their breakdowns. `leakage` counts the leaked and the other documents, if known."""
        strata = [name for name in STRATA if (name,) in self._values("stratum")]
        branches = [
            dict(zip(("terminology", "branch", "branch_name"), value, strict=True))
            | self._row("branch", value)
            for value in self._values("branch")
        ]
        return {
            **self._row("total", ()),
            "by_label": [
                {"label": v[0], **self._row("label", v, MEASURES[:3])} for v in self._values("label")
            ],
            "by_stratum": [
                {"stratum": name, **self._row("stratum", (name,), MEASURES[:3])} for name in strata
            ],
            "by_branch": sorted(branches, key=lambda row: -row["span"]["gold"]),
            "by_leakage": [
                {"leakage": name, "documents": documents, **self._row("leakage", (name,))}
                for name, documents in leakage.items()
            ],
        }

    def minus(self, other: "Scores") -> Row:
        """For each measure, these figures less the other system's, on the same resamples."""
        differences: Row = dict.fromkeys(MEASURES)
        sampling = self._sampling
        for measure in set(self._measures) & set(other._measures):
            cell: _Cell = ("total", (), measure)
            mine, theirs = self._counts[cell], other._counts[cell]
            observed = figures(mine.values.sum(axis=0)) - figures(theirs.values.sum(axis=0))
            samples = self._samples[cell] - other._samples[cell]
            row: Row = {}
            for index, name in enumerate(FIGURES):
                row[name] = _number(observed[index])
                row[f"{name}_interval"] = interval(samples[:, index]) if sampling.documents > 1 else None
            row["p_value"] = p_value(mine, theirs, sampling.documents, sampling.resamples, sampling.seed)
            differences[measure] = row
        return differences
