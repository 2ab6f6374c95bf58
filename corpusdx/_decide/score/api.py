"""`score`: from a bundle and predictions to the answer."""

import os
from collections.abc import Iterable, Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from corpusdx._base import Names, StrPath, at_least, listed, listed_paths
from corpusdx._decide.concepts import use_terminologies
from corpusdx._decide.matches import MARTS
from corpusdx._decide.scoped_warehouse import Row, ScopedWarehouse, open_scoped, some
from corpusdx._decide.score import dictionary
from corpusdx._decide.score.account import complete_account
from corpusdx._decide.score.baselines import add_baseline, ceiling
from corpusdx._decide.score.errors import error_counts, write_errors
from corpusdx._decide.score.measures import Sampling, Scores
from corpusdx._decide.score.models import evaluate, start_runs
from corpusdx._decide.score.predictions import Predictions, system_entry
from corpusdx._decide.score.system import Gold, System
from corpusdx._freshness import require_fresh
from corpusdx._inputs import refuse_to_overwrite
from corpusdx._project import SystemEntry
from corpusdx_ingest import CorpusdxError

_HAS_ANNOTATIONS = (
    "select 1 from scoped_annotations join bundles using (corpus, split) where bundle = $bundle limit 1"
)
_GOLD_COUNTS = """
select count(*) as annotations, count(distinct (document_key, label, pieces)) as spans
from int_run_gold where run_key = 'system'
"""
_LEAKAGE = """
select count(*) filter (not is_leaked) as not_leaked, count(*) filter (is_leaked) as leaked
from system_documents where run_key = 'system'
"""
_CONTAMINATION = """
select count(*) filter (not is_in_any_pile) as not_contained, count(*) filter (is_in_any_pile) as contained
from system_documents
left join (select distinct document_key, is_in_any_pile from contained_documents) using (document_key)
where run_key = 'system'
"""
_STRINGS = """
select count(*) as strings, count(*) filter (is_nowhere) as found_nowhere
from (
    select bool_and(placement = 'nowhere') as is_nowhere from int_scoped_predictions
    where run_key = $key and placement <> 'offsets'
    group by document_key, lower(mention)
)
"""
_UNASKED_LISTS = """
select count(distinct (document_key, pieces))
from int_scoped_predictions semi join run_predicted_candidates using (run_key, prediction_index)
anti join int_run_gold using (run_key, document_key, pieces)
where run_key = $key
"""


def _training_bundles(scoped: ScopedWarehouse, entry: SystemEntry) -> list[str]:
    evaluate(scoped, "int_run_training")
    trained = entry.train or scoped.column("select distinct trained_on from int_run_training order by 1")
    if not trained:
        scoped.warn(
            "no_training_data",
            f"{entry.bundle} has no train split apart from it, so there are no strata, leaked documents or "
            "dictionary. Name what the system was trained on with --train.",
        )
    if unmatched := [name for name in trained if not scoped.column(_HAS_ANNOTATIONS, bundle=name)]:
        scoped.warn("empty_training_data", f"{some(unmatched)} has no annotations in the scope.")
    scoped.add_side("train", trained)
    return trained


def _check_gold(scoped: ScopedWarehouse, bundle: str) -> None:
    (gold,) = scoped.rows(_GOLD_COUNTS)
    if not gold["annotations"]:
        where = " in the chosen documents" if scoped.column("from run_system_runs where is_subset") else ""
        raise CorpusdxError(
            f"{bundle} has no annotations in the scope {scoped.scope!r} to score against{where}."
        )
    if repeats := gold["annotations"] - gold["spans"]:
        scoped.warn(
            "duplicate_gold",
            f"gold annotations with the span and label of another count as one span: {repeats:,}.",
        )
    if scoped.column("from gold_documents where is_sentence limit 1"):
        scoped.warn(
            "sentences_as_documents",
            f"the documents of {bundle} are sentences. Those of one article are resampled apart, "
            "so the intervals are narrower than they would be for articles.",
        )


def _contamination(scoped: ScopedWarehouse, documents: int) -> Row:
    """How many documents are in a pile of training text and how many are not, if that is known of all."""
    (counts,) = scoped.rows(_CONTAMINATION)
    if 0 < (known := sum(counts.values())) < documents:
        message = f"only {known:,} of the documents were looked for in the piles, so no score leaves any out."
        scoped.warn("partly_scanned", message)
    return counts if known == documents else {}


def _report(
    scoped: ScopedWarehouse, system: System, sampling: Sampling, parts: Row, has_terminologies: bool
) -> tuple[Scores, Row]:
    complete_account(scoped, system)
    scores = Scores(scoped, system.key, sampling, system.compares_labels)
    report = scores.report(parts)
    if report["ranked"]:
        (report["ranked"]["lists_not_in_gold"],) = (unasked,) = scoped.column(_UNASKED_LISTS, key=system.key)
        if unasked:
            message = f"ranked lists for spans that the gold lacks count in no accuracy or MRR: {unasked:,}."
            system.warn("lists_not_in_gold", message)
    grounding = None
    if system.grounding:
        best = Scores(scoped, f"ceiling of {system.key}", sampling, system.compares_labels).totals()
        grounding = {"rule": system.grounding, **scoped.rows(_STRINGS, key=system.key)[0], "ceiling": best}
    return scores, {
        **report,
        "compares_labels": system.compares_labels,
        "grounding": grounding,
        **error_counts(scoped, system.key, has_terminologies),
        "predictions": system.account,
    }


def _answer(scoped: ScopedWarehouse, runs: list[tuple[str, SystemEntry]], resamples: int, seed: int) -> Row:
    entry = runs[0][1]
    scoped.add_nonempty_side("gold", entry.bundle)
    scoped.splits(entry.train)
    if terminologies := use_terminologies(scoped, entry.terminology):
        require_fresh(scoped.con, "concept_parents")
    start_runs(scoped)
    gold, systems = Gold(scoped), list[System]()
    for key, (name, its_entry) in zip(("system", "versus"), runs, strict=False):
        systems.append(System(scoped, gold, its_entry, key, name, like=next(iter(systems), None)))
    # Two systems compare only if both are judged alike.
    compares_labels = all(system.compares_labels for system in systems)
    for system in systems:
        system.compares_labels = compares_labels
        system.add_run(system.key, "")
    scoped.run("score/gold_documents")
    trained = _training_bundles(scoped, entry)
    if trained:
        add_baseline(scoped, "dictionary", "system", dictionary.predict(scoped))
    for system in systems:
        if system.grounding:
            add_baseline(scoped, f"ceiling of {system.key}", system.key, ceiling(scoped, entry.grounding))
    distances = ["system_link_distances"] if terminologies else []
    evaluate(scoped, "system_scores", "system_scope_outcomes", "system_inventions", *distances)
    _check_gold(scoped, entry.bundle)

    sampling = Sampling(len(systems[0].documents), resamples, seed)
    parts = {
        "leakage": scoped.rows(_LEAKAGE)[0] if trained else {},
        "contamination": _contamination(scoped, sampling.documents),
    }
    (first, report), *others = (_report(scoped, one, sampling, parts, bool(terminologies)) for one in systems)
    return scoped.answer(
        bundle=entry.bundle,
        train=trained,
        terminologies=terminologies,
        documents=sampling.documents,
        resamples=resamples,
        seed=seed,
        **report,
        dictionary=Scores(scoped, "dictionary", sampling, compares_labels).report(parts) if trained else None,
        versus=next(({**second, "difference": first.minus(other)} for other, second in others), None),
    )


def score(
    bundle: str,
    predictions: Predictions,
    *,
    scope: str = "all",
    train: Names | None = None,
    versus: Predictions | None = None,
    label_map: Mapping[str, str] | None = None,
    ignore_labels: bool = False,
    reader: Mapping[str, Any] | None = None,
    texts: StrPath | Iterable[StrPath] = (),
    order: StrPath | None = None,
    documents: StrPath | Iterable[str] | None = None,
    only_predicted: bool = False,
    grounding: Mapping[str, Any] | None = None,
    terminology: str | None = None,
    top: Iterable[int] = (),
    errors: StrPath | None = None,
    resamples: int = 1000,
    seed: int = 0,
    warehouse: StrPath | None = None,
) -> dict[str, Any]:
    """Score a system's predictions against the annotations of `bundle`. The warehouse stays as it is.

    `predictions` is a file, folder, pattern or archive of spans, tags, strings or ranked candidates; or a
    list of dicts, a data frame or an Arrow table. `versus` is a second system's.
    `train` names the bundles that the system learnt from; by default, the corpus's train split.
    `documents` is a file of ids or a list of them, to score on only those. `errors` is a file to write each
    error to. The other options are the keys of a system in the project file.
    """
    at_least(0, "--resamples", resamples)
    at_least(0, "--seed", seed)
    trained = listed(train)
    options = {
        "train": trained, "label_map": label_map, "ignore_labels": ignore_labels, "reader": reader,
        "texts": listed_paths(texts), "order": order, "only_predicted": only_predicted,
        "grounding": grounding, "terminology": terminology, "top": list(top) or None,
    }  # fmt: skip
    outputs = [("predictions", predictions, documents)]
    if versus is not None:
        outputs.append(("versus", versus, None))
    with ExitStack() as stack:
        runs = [
            (
                os.fspath(given) if isinstance(given, str | os.PathLike) else name,
                stack.enter_context(system_entry(bundle, given, subset, **options)),
            )
            for name, given, subset in outputs
        ]
        scoped = stack.enter_context(
            open_scoped(warehouse, scope, *MARTS, "contained_documents", about=[bundle, trained])
        )
        if errors is not None:
            read = [
                path for _, one in runs for path in (one.predictions, one.order, one.documents, *one.texts)
            ]
            refuse_to_overwrite([errors], warehouse, scoped.con, inputs=filter(None, read))
        answer = _answer(scoped, runs, resamples, seed)
        if errors is not None:
            write_errors(scoped, "system", Path(errors).expanduser())
        return answer
