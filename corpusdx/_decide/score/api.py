"""`score`: from a bundle and predictions to the answer."""

from collections.abc import Iterable, Mapping
from typing import Any

from corpusdx._base import Names, StrPath, at_least, listed, listed_paths
from corpusdx._decide.concepts import use_terminologies
from corpusdx._decide.matches import MARTS, find_shared
from corpusdx._decide.pairing import read_texts
from corpusdx._decide.scoped_warehouse import Row, ScopedWarehouse, open_scoped, some
from corpusdx._decide.score import dictionary
from corpusdx._decide.score.measures import Sampling, Scores
from corpusdx._decide.score.system import Reading, System
from corpusdx_ingest import CorpusdxError


def _training_bundles(scoped: ScopedWarehouse, bundle: str, train: Names | None) -> list[str]:
    """By default the rest of a fold, else the train splits of the bundle's corpora, unless it holds one."""
    members = scoped.splits(bundle)
    if named := listed(train):
        return named
    sql = "select left_bundle from comparisons semi join bundles on left_bundle = bundle and kind = 'rest'"
    if rest := scoped.column(f"{sql} where right_bundle = $bundle and corpus is not null", bundle=bundle):
        return rest
    corpora = dict.fromkeys(corpus for corpus, _ in members)
    usual = [
        (name, split) for name in corpora for split, role in scoped.roles(name).items() if role == "train"
    ]
    if usual and set(usual).isdisjoint(members):
        return sorted(f"{corpus}/{split}" for corpus, split in usual)
    scoped.warn(
        "no_training_data",
        f"{bundle} has no train split apart from it, so there are no strata, leaked documents or dictionary. "
        "Name what the system was trained on with --train.",
    )
    return []


def _prepare_gold(scoped: ScopedWarehouse, bundle: str, trained: list[str]) -> Row:
    scoped.add_side("train", trained)
    find_shared(scoped, "leaked", "gold", "train")
    scoped.run("strata", tested="gold" if trained else "", trained=["train"])
    (gold,) = scoped.run("score/gold")
    if not gold["annotations"]:
        raise CorpusdxError(f"{bundle} has no annotations in the scope {scoped.scope!r} to score against.")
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
    if unmatched := [name for name in trained if not scoped.column(_HAS_ANNOTATIONS, bundle=name)]:
        scoped.warn("empty_training_data", f"{some(unmatched)} has no annotations in the scope.")
    return gold


_HAS_ANNOTATIONS = (
    "select 1 from scoped_annotations join bundles using (corpus, split) where bundle = $bundle limit 1"
)


def score(
    bundle: str,
    predictions: StrPath,
    *,
    scope: str = "all",
    train: Names | None = None,
    versus: StrPath | None = None,
    label_map: Mapping[str, str] | None = None,
    reader: Mapping[str, Any] | None = None,
    texts: StrPath | Iterable[StrPath] = (),
    terminology: str | None = None,
    resamples: int = 1000,
    seed: int = 0,
    warehouse: StrPath | None = None,
) -> dict[str, Any]:
    """Score a system's predictions against the annotations of `bundle`.

    `predictions` is a file, folder, pattern or archive in any corpus format, and `versus` a second system's.
    `train` names the bundles that the system learnt from; by default, the corpus's train split.
    `label_map`, `reader` and `texts` say how to read the predictions, as they do for a corpus.
    """
    at_least(0, "--resamples", resamples)
    at_least(0, "--seed", seed)
    reading = Reading(label_map or {}, reader or {}, listed_paths(texts))
    with open_scoped(warehouse, scope, *MARTS, about=[bundle, train]) as scoped:
        documents = scoped.add_nonempty_side("gold", bundle)
        trained = _training_bundles(scoped, bundle, train)
        terminologies = use_terminologies(scoped, terminology)
        gold = _prepare_gold(scoped, bundle, trained)
        gold_texts = read_texts(scoped, "raw.documents", "gold")
        sampling = Sampling(documents, resamples, seed)
        (leaked,) = scoped.column("select count(*) from gold_documents where is_leaked")
        leakage = {"not_leaked": documents - leaked, "leaked": leaked} if trained else {}

        def scored(path: StrPath) -> tuple[Scores, Row]:
            system = System(scoped, path, gold_texts, reading)
            scores = Scores(scoped, sampling, judges_links=gold["has_concepts"] and system.has_links)
            return scores, {**scores.report(leakage), "predictions": system.account}

        first, report = scored(predictions)
        second = floor = None
        if versus is not None:
            other, second = scored(versus)
            second["difference"] = first.minus(other)
        if trained:
            has_links = dictionary.predict(scoped)
            floor = Scores(scoped, sampling, judges_links=gold["has_concepts"] and has_links).report(leakage)
        return scoped.answer(
            bundle=bundle,
            train=trained,
            terminologies=terminologies,
            documents=documents,
            resamples=resamples,
            seed=seed,
            **report,
            dictionary=floor,
            versus=second,
        )
