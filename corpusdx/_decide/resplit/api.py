"""`resplit`: the present split and a proposed one, each placed among random ones."""

import os
from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from corpusdx._base import StrPath, at_least, one_of, replacing, to_csv
from corpusdx._decide.matches import MARTS, groups_of
from corpusdx._decide.resplit.corpus import LEVELS, Corpus
from corpusdx._decide.resplit.search import search
from corpusdx._decide.resplit.sizes import USUAL, documents_for, train_first
from corpusdx._decide.scoped_warehouse import Row, ScopedWarehouse, open_scoped, some
from corpusdx._inputs import refuse_to_overwrite
from corpusdx_ingest import CorpusdxError

_TOLERANCE = 0.02
_NOT_PLAIN_TEXT = ("=", "+", "-", "@", "#")


def _groups(scoped: ScopedWarehouse, corpus: str, keys: list[int]) -> dict[int, int]:
    edges = "select left_document_key, right_document_key from duplicate_edges where corpus = ?"
    return dict(zip(keys, groups_of(keys, scoped.con.execute(edges, [corpus]).fetchall()), strict=True))


def _warn_of_withheld(scoped: ScopedWarehouse, before: Row, linked: list[str]) -> None:
    """Warn when a split has no annotations or no links, as the proposal mixes it with the rest."""
    annotated = [split["split"] for split in before["splits"] if split["annotations"]]
    bare = [split["split"] for split in before["splits"] if annotated and not split["annotations"]]
    unlinked = [split for split in annotated if linked and split not in linked]
    for what, splits in (("annotations", bare), ("links", unlinked)):
        if splits:
            message = f"{some(splits)} has no {what}, yet the proposal mixes its documents with the others."
            scoped.warn("withheld_answers", message)


def _warn_of_proposal(
    scoped: ScopedWarehouse, corpus: Corpus, wanted: dict[str, int], placed: list[str]
) -> None:
    sizes = Counter(placed)
    cause = f"duplicates and parts of an article stay together, in groups of up to {corpus.sizes.max():,}"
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


def _write(scoped: ScopedWarehouse, corpus: str, path: Path) -> None:
    rows = scoped.run("resplit/rows", corpus=corpus)
    for row in rows:
        if row["document_id"].startswith(_NOT_PLAIN_TEXT):
            row["document_id"] = "'" + row["document_id"]
    with replacing(path) as draft:
        text = to_csv(list(rows[0]), (list(row.values()) for row in rows))
        draft.write_text(text + "\n", encoding="utf-8", newline="")


def resplit(
    corpus: str,
    *,
    out: StrPath | None = None,
    sizes: Mapping[str, float | str] | None = None,
    lower_seen_rate: bool = False,
    level: str = "mention",
    scope: str = "all",
    random_splits: int = 200,
    seed: int = 0,
    warehouse: StrPath | None = None,
) -> dict[str, Any]:
    """Place a corpus's split among random ones, and propose another, which `out` gets as CSV.

    `sizes` are in proportion to each other; by default the present ones, or 80, 10 and 10 for a corpus with
    one split. `lower_seen_rate` also lowers the seen rate at `level`: mention, string or identifier.
    """
    one_of(LEVELS, "level", level)
    if level != "mention" and not lower_seen_rate:
        raise CorpusdxError("--level says which seen rate to lower. Give --lower-seen-rate with it.")
    at_least(0, "--random-splits", random_splits)
    at_least(0, "--seed", seed)
    with open_scoped(warehouse, scope, *MARTS) as scoped:
        one_of(scoped.corpora(), "corpus", corpus)
        scoped.add_nonempty_side("corpus", corpus)
        if out is not None:
            refuse_to_overwrite([out], warehouse, scoped.con)
        documents = scoped.run("resplit/corpus", corpus=corpus, convention=scoped.convention)
        groups = _groups(scoped, corpus, [row["document_key"] for row in documents])
        roles = scoped.roles(corpus)
        own = Corpus(scoped, roles, groups, random_splits, seed)
        if not own.entries["label"].distinct and (lower_seen_rate or scope != "all"):
            raise CorpusdxError(f"{corpus} has no annotations in the scope {scope!r}.")
        if lower_seen_rate and not own.entries[level].distinct:
            raise CorpusdxError(f"{corpus} has no {level}s in the scope {scope!r}.")
        present = Counter(row["split"] for row in documents)
        linked = scoped.column("select split from linked_splits where corpus = $corpus", corpus=corpus)
        before = own.describe(
            [row["split"] for row in documents], has_links=train_first(present, roles)[0] in linked
        )
        _warn_of_withheld(scoped, before, linked)

        counted = {
            row["document_key"]: groups[row["document_key"]] for row in documents if not row["is_hidden"]
        }
        if len(counted) < len(documents):
            own = Corpus(scoped, roles, counted, random_splits, seed)
        wanted = documents_for(sizes or (present if len(present) > 1 else USUAL), len(counted), roles)
        lowered = own.entries[level] if lower_seen_rate else None
        random = np.random.default_rng([seed, 1])
        found = search(own.sizes, np.array(list(wanted.values())), own.entries["label"], lowered, random)
        names = list(wanted)
        placed = [names[split] for split in found[own.groups]]
        _warn_of_proposal(scoped, own, wanted, placed)
        after = own.describe(placed)
        if out is not None:
            _write(scoped, corpus, Path(out).expanduser())
        return scoped.answer(
            corpus=corpus,
            documents=len(documents),
            groups=len(own.sizes),
            sizes=wanted,
            lowered=level if lower_seen_rate else None,
            seed=seed,
            before=before,
            after=after,
            file=None if out is None else os.fspath(out),
        )
