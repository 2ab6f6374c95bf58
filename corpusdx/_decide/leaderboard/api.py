"""`leaderboard`: the mart of that name, with intervals and with the mentions that all or no runs find."""

from itertools import groupby, pairwise
from typing import Any

import numpy as np

from corpusdx._base import StrPath, at_least, one_of
from corpusdx._decide.scoped_warehouse import Row, ScopedWarehouse, open_scoped
from corpusdx._decide.score.ceiling import stored_ceiling
from corpusdx._decide.score.resampling import Counts, Floats, bootstrap, interval
from corpusdx._inputs import systems
from corpusdx_ingest import CorpusdxError

_MARTS = ("leaderboard", "system_runs", "system_scores", "system_document_scores", "mention_difficulty")
_RESAMPLES = 1000
_BOARDS = """
select * exclude (scope, measure, convention) from leaderboard
where scope = getvariable('scope') and measure = $measure and bundle = coalesce($bundle, bundle)
order by bundle, documents desc, document_set, rank, system
"""
_RUNS = "select run_key from system_runs where bundle = $bundle and document_set = $documents"
_COUNTS = f"""
with positions as (
    select document_key, row_number() over (order by corpus, split, document_id, occurrence) - 1 as position
    from documents
    where document_key in (select document_key from system_documents where run_key in ({_RUNS}))
)
select system, list(position), list([gold, found, predicted, correct])
from system_document_scores inner join positions using (document_key)
where run_key in ({_RUNS}) and scope = getvariable('scope') and measure = $measure and slice_kind = 'all'
group by system, run
order by system, run
"""
_MENTIONS = """
select found_by, mention, label, count(*) as annotations, count(*) filter (stratum <> 'memorized') as unseen
from mention_difficulty
where bundle = $bundle and document_set = $documents and scope = getvariable('scope')
group by all
order by annotations desc, mention, label
"""
_DIFFERENCES = f"""
select count(distinct compares_labels) > 1 as labels,
    count(distinct coalesce(terminology, '')) > 1 as terminology,
    count(distinct trained_on) > 1 as training
from system_runs where run_key in ({_RUNS})
"""
_GROUNDINGS = f"""
select grounding as rule, compares_labels, min(run_key) as run_key
from system_runs where run_key in ({_RUNS}) and grounding is not null
group by all order by all
"""
_UNLIKE = {
    "labels": "some runs are compared without labels, which is easier. Store all with --ignore-labels",
    "terminology": "only some runs have their identifiers mapped. Store all with the same --terminology",
    "training": "the runs learnt from different data, so their unleaked documents and unseen mentions differ",
}


def _mean_samples(
    scoped: ScopedWarehouse, asked: Row, documents: int, resamples: int, seed: int
) -> dict[str, Floats]:
    """Each system's mean F1 in each resample. All get the same documents; each one's runs are drawn too."""
    runs = scoped.con.execute(_COUNTS, asked).fetchall()
    counts = [Counts(np.array(positions), np.array(values, dtype=float)) for _, positions, values in runs]
    samples, means = bootstrap(counts, documents, resamples, seed)[:, :, 2], {}
    random = np.random.default_rng([seed, 2])
    for system in dict.fromkeys(run[0] for run in runs):
        own = samples[[run[0] == system for run in runs]]
        means[system] = np.take_along_axis(own, random.integers(len(own), size=own.shape), axis=0).mean(
            axis=0
        )
    return means


def _board(scoped: ScopedWarehouse, rows: list[Row], measure: str, resamples: int, seed: int) -> Row:
    bundle, documents = rows[0]["bundle"], rows[0]["documents"]
    asked = {"bundle": bundle, "documents": rows[0]["document_set"]}
    samples = _mean_samples(scoped, asked | {"measure": measure}, documents, resamples, seed)
    for row in rows:
        del row["bundle"], row["document_set"], row["documents"]
        row["f1_interval"] = interval(samples[row["system"]]) if documents > 1 else None
        row["lead"] = row["lead_interval"] = row["tied_with_next"] = None
    for row, following in pairwise(rows):
        row["lead"] = row["f1_mean"] - following["f1_mean"]
        if documents > 1 and (ends := interval(samples[row["system"]] - samples[following["system"]])):
            row["lead_interval"], row["tied_with_next"] = ends, ends[0] <= 0
    (unlike,) = scoped.rows(_DIFFERENCES, **asked)
    for what in filter(unlike.get, _UNLIKE):
        scoped.warn(f"unlike_{what}", f"on {bundle}, {_UNLIKE[what]}.")
    zeros = (
        f"select run_key, why_zero from system_scores where run_key in ({_RUNS}) and why_zero is not null "
        "and scope = getvariable('scope') and measure = $measure order by run_key"
    )
    for zero in scoped.rows(zeros, measure=measure, **asked):
        scoped.warn("zero_score", "{run_key} scores zero. Likely reason: {why_zero}.".format_map(zero))
    mentions: dict[str, list[Row]] = {"all": [], "some": [], "none": []}
    for row in scoped.rows(_MENTIONS, **asked):
        mentions[row.pop("found_by")].append(row)
    return {
        "bundle": bundle,
        "documents": documents,
        "grounding": scoped.rows(_GROUNDINGS, **asked),
        "systems": rows,
        "mentions": {verdict: sum(row["annotations"] for row in own) for verdict, own in mentions.items()},
        "found_by_all": mentions["all"],
        "found_by_none": mentions["none"],
    }


def leaderboard(
    bundle: str | None = None,
    *,
    scope: str = "all",
    measure: str = "span",
    resamples: int = _RESAMPLES,
    seed: int = 0,
    warehouse: StrPath | None = None,
) -> dict[str, Any]:
    """Rank the stored systems by the mean of their runs, on `bundle` or on each bundle that has any.

    `boards` has one board for each bundle and set of documents that systems were scored on.
    """
    at_least(0, "--resamples", resamples)
    at_least(0, "--seed", seed)
    with open_scoped(warehouse, scope, *_MARTS) as scoped:
        if not (bundles := scoped.column("select distinct bundle from system_runs")):
            raise CorpusdxError(
                "No system is stored. Add one with `corpusdx ingest system NAME BUNDLE PREDICTIONS`."
            )
        if bundle is not None:
            one_of(bundles, "stored system on the bundle", bundle)
        for message in systems.unscored_runs(scoped.con):
            scoped.warn("unscored_run", message)
        sql = (
            "select distinct measure from leaderboard "
            "where scope = $scope and bundle = coalesce($bundle, bundle)"
        )
        if not (measures := scoped.column(sql, scope=scope, bundle=bundle)):
            raise CorpusdxError(f"No stored run has a score in the scope {scope!r}.")
        rows = scoped.rows(_BOARDS, bundle=bundle, measure=one_of(measures, "score by the measure", measure))
        groups = [list(own) for _, own in groupby(rows, lambda row: (row["bundle"], row["document_set"]))]
        if len(groups) > len({row["bundle"] for row in rows}):
            message = "systems that were scored on different documents are ranked apart. See --documents."
            scoped.warn("unlike_documents", message)
        boards = [_board(scoped, own, measure, resamples, seed) for own in groups]
        for one in (one for board in boards for one in board["grounding"]):
            one["ceiling"] = stored_ceiling(scoped, one.pop("run_key"), one["rule"], measure)
        return scoped.answer(measure=measure, resamples=resamples, seed=seed, boards=boards)


def f1_intervals(scope: str, warehouse: StrPath | None) -> dict[tuple[str, Any, str], list[float] | None]:
    """The interval that `leaderboard` gives by default, for each bundle, set of documents and system."""
    found = {}
    with open_scoped(warehouse, scope, *_MARTS) as scoped:
        rows = scoped.rows(_BOARDS, bundle=None, measure="span")
        for bundle, document_set, documents in {
            (r["bundle"], r["document_set"], r["documents"]) for r in rows
        }:
            asked = {"bundle": bundle, "documents": document_set, "measure": "span"}
            for system, samples in _mean_samples(scoped, asked, documents, _RESAMPLES, 0).items():
                found[bundle, document_set, system] = interval(samples) if documents > 1 else None
    return found
