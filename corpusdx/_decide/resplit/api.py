"""`resplit`: the present split and a proposed one, each placed among random ones."""

import os
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from corpusdx._base import Names, StrPath, at_least, listed, one_of
from corpusdx._decide.matches import MARTS, groups_of
from corpusdx._decide.resplit.corpus import LEVELS, Corpus
from corpusdx._decide.resplit.search import search
from corpusdx._decide.resplit.sizes import train_first, wanted_sizes
from corpusdx._decide.resplit.table import is_loaded_table, keep_a_copy, write_table
from corpusdx._decide.scoped_warehouse import Row, ScopedWarehouse, open_scoped, some
from corpusdx._inputs import refuse_to_overwrite
from corpusdx_ingest import CorpusdxError

_TOLERANCE = 0.02


def _groups(scoped: ScopedWarehouse, corpus: str, keys: list[int]) -> dict[int, int]:
    edges = "select left_document_key, right_document_key from duplicate_edges where corpus = ?"
    return dict(zip(keys, groups_of(keys, scoped.con.execute(edges, [corpus]).fetchall()), strict=True))


def _warn_of_withheld(scoped: ScopedWarehouse, mixed: list[Row], linked: list[str]) -> None:
    """Warn when a split has no annotations or no links, as the proposal mixes it with the rest."""
    annotated = [split["split"] for split in mixed if split["annotations"]]
    bare = [split["split"] for split in mixed if annotated and not split["annotations"]]
    unlinked = [split for split in annotated if linked and split not in linked]
    for what, splits in (("annotations", bare), ("links", unlinked)):
        if splits:
            message = f"{some(splits)} has no {what}, yet the proposal mixes its documents with the others."
            scoped.warn("withheld_answers", message)


def _require_groups(scoped: ScopedWarehouse, corpus: Corpus, splits: int) -> None:
    """Raise if there are fewer groups of documents than splits, which no sizes can mend."""
    if (groups := len(corpus.sizes)) >= splits:
        return
    message = (
        f"The {len(corpus.keys):,} documents cannot fill {splits} splits, as they form only {groups} "
        f"{'group' if groups == 1 else 'groups'} of duplicates, near-duplicates or parts of an article."
    )
    if scoped.column(
        "from leaked_documents semi join grouped using (document_key) "
        "where reason = 'near_duplicate' and left_corpus = corpus and similarity < 1 limit 1"
    ):
        message += (
            " Texts filled in from one template are near-duplicates, so any split of them tests on what it "
            "trains on. A higher leakage.near_duplicate_threshold in the project file, at most 0.8, parts "
            "those that are less alike."
        )
    raise CorpusdxError(message)


def _warn_of_proposal(
    scoped: ScopedWarehouse, corpus: Corpus, wanted: dict[str, int], placed: list[str]
) -> None:
    sizes = Counter(placed)
    cause = (
        "duplicates, near-duplicates and parts of an article stay together, "
        f"in groups of up to {corpus.sizes.max():,}"
    )
    if empty := [split for split in wanted if not sizes[split]]:
        raise CorpusdxError(f"No documents are left for {empty[0]}, as {cause}. Ask for other sizes.")
    if off := [split for split, size in wanted.items() if abs(sizes[split] - size) > _TOLERANCE * size]:
        said = ", ".join(f"{split} has {sizes[split]:,} documents, not {wanted[split]:,}" for split in off)
        scoped.warn("sizes_not_met", f"{said}, as {cause}.")
    if clashes := scoped.column(
        "select document_id from raw.documents semi join grouped using (document_key) "
        "where has_own_id group by document_id having count(distinct text_hash) > 1 order by document_id"
    ):
        scoped.warn(
            "conflicting_ids",
            f"ids that name different texts: {len(clashes):,} ({some(clashes)}). `corpusdx check` may "
            "fail on them in any split: give each text its own id, or leave one out by "
            "emptying its split in the CSV.",
        )
    if scoped.column("from documents semi join grouped using (document_key) where is_sentence limit 1"):
        scoped.warn(
            "sentences_as_documents",
            "the documents are sentences, and nothing says which belong to one article. Random and proposed "
            "splits cut articles apart, which raises their seen rates above those of a split by articles.",
        )


def _check_options(sizes: object, folds: int | None, lower_seen_rate: bool, level: str) -> None:
    one_of(LEVELS, "level", level)
    if level != "mention" and not lower_seen_rate:
        raise CorpusdxError("--level says which seen rate to lower. Give --lower-seen-rate with it.")
    if folds is not None:
        at_least(2, "--folds", folds)
        if sizes or lower_seen_rate:
            raise CorpusdxError(
                "Folds are of one size, and all alike. Leave out --size and --lower-seen-rate."
            )


def _divide(
    documents: Sequence[Row], groups: Mapping[int, int], frozen: Collection[str]
) -> tuple[dict[int, str], list[int], list[Row]]:
    """The split of each frozen document, the keys of those to place, and a row for each that is left out."""
    fixed = [row for row in documents if row["split"] in frozen]
    holders = {groups[row["document_key"]]: row for row in reversed(fixed)}
    free, left_out = [], []
    for row in (row for row in documents if row["split"] not in frozen):
        if holder := holders.get(groups[row["document_key"]]):
            left_out.append(
                {key: row[key] for key in ("split", "document_id")}
                | {f"frozen_{key}": holder[key] for key in ("split", "document_id")}
            )
        elif not row["is_hidden"]:
            free.append(row["document_key"])
    return {row["document_key"]: row["split"] for row in fixed}, free, left_out


def _search(corpus: Corpus, wanted: dict[str, int], lowered: str | None, seed: int) -> list[str]:
    """The split of each document."""
    names = list(wanted)
    if len(names) == 1:
        return names * len(corpus.keys)
    items = corpus.entries[lowered] if lowered else None
    random = np.random.default_rng([seed, 1])
    found = search(corpus.sizes, np.array(list(wanted.values())), corpus.entries["label"], items, random)
    return [names[split] for split in found[corpus.groups]]


def resplit(
    corpus: str,
    *,
    out: StrPath | None = None,
    sizes: Mapping[str, float | str] | None = None,
    freeze: Names = (),
    folds: int | None = None,
    lower_seen_rate: bool = False,
    level: str = "mention",
    scope: str = "all",
    random_splits: int = 200,
    seed: int = 0,
    warehouse: StrPath | None = None,
) -> dict[str, Any]:
    """Place a corpus's split among random ones, and propose another, which `out` gets as CSV.

    `sizes` are in proportion to each other; by default the present ones, or 80, 10 and 10 for a corpus with
    one split. The splits of `freeze` stay as they are, and other documents that belong with theirs are left
    out. `folds` makes that many equal splits. `lower_seen_rate` also lowers the seen rate at `level`:
    mention, string or identifier.
    """
    _check_options(sizes, folds, lower_seen_rate, level)
    at_least(0, "--random-splits", random_splits)
    at_least(0, "--seed", seed)
    with open_scoped(warehouse, scope, *MARTS, about=[corpus]) as scoped:
        one_of(scoped.corpora(), "corpus", corpus)
        scoped.add_nonempty_side("corpus", corpus)
        is_renewed = out is not None and is_loaded_table(scoped, corpus, Path(out).expanduser())
        if out is not None and not is_renewed:
            refuse_to_overwrite([out], warehouse, scoped.con)
        documents = scoped.run("resplit/corpus", corpus=corpus, convention=scoped.convention)
        present = Counter(row["split"] for row in documents)
        frozen = [one_of(present, "split", name.removeprefix(f"{corpus}/")) for name in listed(freeze)]
        groups = _groups(scoped, corpus, [row["document_key"] for row in documents])
        roles = scoped.roles(corpus)
        own = Corpus(scoped, roles, groups, random_splits, seed)
        if not own.entries["label"].distinct and (lower_seen_rate or scope != "all"):
            raise CorpusdxError(f"{corpus} has no annotations in the scope {scope!r}.")
        if lower_seen_rate and not own.entries[level].distinct:
            raise CorpusdxError(f"{corpus} has no {level}s in the scope {scope!r}.")
        linked = scoped.column("select split from linked_splits where corpus = $corpus", corpus=corpus)
        before = own.describe(
            [row["split"] for row in documents], has_links=train_first(present, roles)[0] in linked
        )
        _warn_of_withheld(scoped, [one for one in before["splits"] if one["split"] not in frozen], linked)

        def part(keys: Collection[int]) -> Corpus:
            if list(keys) == own.keys:
                return own
            return Corpus(scoped, roles, {key: groups[key] for key in keys}, random_splits, seed)

        fixed, free, left_out = _divide(documents, groups, frozen)
        wanted = wanted_sizes(sizes, folds, present, frozen, len(free), roles)
        if lower_seen_rate and len(wanted) < 2:
            raise CorpusdxError(
                "--lower-seen-rate needs a held-out split that is not frozen. Add one with --size."
            )
        own = part(free)
        _require_groups(scoped, own, len(wanted))
        placed = _search(own, wanted, level if lower_seen_rate else None, seed)
        _warn_of_proposal(scoped, own, wanted, placed)
        own = part([*free, *fixed])
        placed += fixed.values()
        after = own.describe(placed, folds=list(wanted) if folds else ())
        if out is not None:
            if is_renewed:
                keep_a_copy(Path(out).expanduser())
            write_table(scoped, corpus, frozen, Path(out).expanduser())
        return scoped.answer(
            corpus=corpus,
            documents=len(documents),
            groups=len(own.sizes),
            sizes=wanted | Counter(fixed.values()),
            frozen=frozen,
            folds=folds,
            left_out=left_out,
            lowered=level if lower_seen_rate else None,
            seed=seed,
            before=before,
            after=after,
            file=None if out is None else os.fspath(out),
        )
