"""A run's scores with their intervals, from the counts that the models give for each document."""

import math
from dataclasses import dataclass

import numpy as np

from corpusdx._decide.scoped_warehouse import STRATA, Row, ScopedWarehouse
from corpusdx._decide.score.resampling import FIGURES, Counts, Floats, bootstrap, figures, interval, p_value

_OF_SPANS = ("span", "overlap", "span_link")
_BY_BRANCH = (*_OF_SPANS, "document_concept")
SEMEVAL = ("semeval_strict", "semeval_exact", "semeval_partial", "semeval_type")
MEASURES = (*_BY_BRANCH, "string", *SEMEVAL)

_COUNTS = ("gold", "found", "predicted", "correct")
_NOTHING = Counts(np.zeros(0, dtype=np.int64), np.zeros((0, 4)))
_Cell = tuple[str, tuple[str, ...], str]
"""A kind of slice, one such slice, and a measure."""
_WHOLE = ("all", ("all",))

_CELLS = f"""
create or replace temp table counts as
select slice_kind, [slice] as value, measure, document_key, {", ".join(_COUNTS)}
from system_document_scores where run_key = $key
union all
from branch_counts
"""


@dataclass(frozen=True)
class Sampling:
    documents: int
    resamples: int
    seed: int


def _number(value: float) -> float | None:
    return None if math.isnan(value) else float(value)


def _read_counts(scoped: ScopedWarehouse, key: str) -> dict[_Cell, Counts]:
    scoped.run("score/branches", key=key)
    scoped.column(_CELLS, key=key)
    cells = scoped.con.execute(
        "select slice_kind, value, measure, count(*) from counts group by all order by all"
    ).fetchall()
    columns = scoped.con.execute(
        f"select position, {', '.join(_COUNTS)} from counts inner join gold_documents using (document_key) "
        "order by slice_kind, value, measure, position"
    ).fetchnumpy()
    positions = np.asarray(columns["position"], dtype=np.int64)
    values = np.column_stack([np.asarray(columns[name], dtype=float) for name in _COUNTS])
    counts, start = {}, 0
    for kind, value, measure, documents in cells:
        end = start + documents
        counts[kind, tuple(value), measure] = Counts(positions[start:end], values[start:end])
        start = end
    return counts


class Scores:
    def __init__(self, scoped: ScopedWarehouse, key: str, sampling: Sampling, compares_labels: bool) -> None:
        self._sampling, self._compares_labels = sampling, compares_labels
        self._counts = _read_counts(scoped, key)
        self._measures = {measure for _, _, measure in self._counts}
        samples = bootstrap(
            list(self._counts.values()), sampling.documents, sampling.resamples, sampling.seed
        )
        self._samples: dict[_Cell, Floats] = dict(zip(self._counts, samples, strict=True))

    def _measure(self, cell: _Cell) -> Row | None:
        if cell[2] not in self._measures:
            return None
        counts = self._counts.get(cell, _NOTHING)
        totals = counts.values.sum(axis=0)
        fractions = ("found", "correct") if cell[2] in ("semeval_partial", "mrr") else ()
        row: Row = {
            name: round(float(total), 6) if cell[0] == "branch" or name in fractions else int(total)
            for name, total in zip(_COUNTS, totals, strict=True)
        }
        for index, (name, figure) in enumerate(zip(FIGURES, figures(totals), strict=True)):
            row[name] = _number(figure)
            # One document shows nothing of how documents vary.
            varies = len(counts.positions) > 1
            row[f"{name}_interval"] = interval(self._samples[cell][:, index]) if varies else None
        of_gold = {key: row[key] for key in ("gold", "found", "recall", "recall_interval")}
        # A false prediction has no stratum and no branch of the gold.
        if cell[0] in ("stratum", "branch"):
            return of_gold
        return row if self._compares_labels or cell[0] != "label" else dict.fromkeys(row) | of_gold

    def _row(self, kind: str, value: tuple[str, ...], measures: tuple[str, ...] = MEASURES) -> Row:
        return {measure: self._measure((kind, value, measure)) for measure in measures}

    def _values(self, kind: str) -> list[tuple[str, ...]]:
        return sorted({value for name, value, _ in self._counts if name == kind})

    def _ranked(self, kind: str, value: tuple[str, ...]) -> Row:
        """Accuracy at each k, and the MRR."""
        row: Row = {}
        for measure in sorted(
            self._measures - set(MEASURES), key=lambda name: (name == "mrr", len(name), name)
        ):
            if scores := self._measure((kind, value, measure)):
                row |= {"mentions": int(scores["gold"]), measure: scores["recall"]}
                row[f"{measure}_interval"] = scores["recall_interval"]
        return row

    def totals(self) -> Row:
        return self._row(*_WHOLE)

    def report(self, parts: dict[str, dict[str, int]]) -> Row:
        """The scores and their breakdowns. `parts` counts the documents of each slice, by its kind."""
        strata = [name for name in STRATA if (name,) in self._values("stratum")]
        branches = [
            dict(zip(("terminology", "branch", "branch_name"), value, strict=True))
            | self._row("branch", value, _BY_BRANCH)
            for value in self._values("branch")
        ]
        ranked = self._ranked(*_WHOLE) or None
        if ranked:
            ranked["by_stratum"] = [{"stratum": name, **self._ranked("stratum", (name,))} for name in strata]
        return {
            **self.totals(),
            "ranked": ranked,
            "by_label": [{"label": v[0], **self._row("label", v, _OF_SPANS)} for v in self._values("label")],
            "by_stratum": [{"stratum": name, **self._row("stratum", (name,), _OF_SPANS)} for name in strata],
            "by_branch": sorted(branches, key=lambda row: -row["span"]["gold"]),
            **{
                f"by_{kind}": [
                    {kind: name, "documents": documents, **self._row(kind, (name,))}
                    for name, documents in slices.items()
                ]
                for kind, slices in parts.items()
            },
        }

    def minus(self, other: "Scores") -> Row:
        """For each measure, these figures less the other system's, on the same resamples."""
        differences: Row = dict.fromkeys(MEASURES)
        sampling = self._sampling
        for measure in sorted(self._measures & other._measures):
            cell: _Cell = (*_WHOLE, measure)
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
