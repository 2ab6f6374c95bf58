"""From the splits of the files to those of the documents: published lists, folds, then the user's lists."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

import duckdb

from corpusdx_ingest._corpus.folds import in_fold, resolve_folds
from corpusdx_ingest._corpus.listed_splits import Placed
from corpusdx_ingest._corpus.moving_documents import move_documents, placed_documents
from corpusdx_ingest._corpus.plan import Plan

CountCheck = Callable[[Mapping[str, int], Mapping[tuple[str, str], int]], None]
"""Is given the documents of each split, and the annotations of each split and label."""


def _check(con: duckdb.DuckDBPyConnection, check: CountCheck, splits: Sequence[tuple[int, str]]) -> None:
    """`splits` has each document's key and split."""
    by_document: dict[int, list[tuple[str, int]]] = {}
    sql = "select document_key, label, count(*) from annotations group by all"
    for key, label, count in con.execute(sql).fetchall():
        by_document.setdefault(key, []).append((label, count))
    labels: Counter[tuple[str, str]] = Counter()
    for key, split in splits:
        for label, count in by_document.get(key, ()):
            labels[split, label] += count
    check(Counter(split for _, split in splits), labels)


def _in_folds(
    con: duckdb.DuckDBPyConnection, plan: Plan, by_file: Mapping[int, Sequence[Placed]]
) -> tuple[list[Placed], list[str]]:
    """The documents in their folds' splits, and the names of the files that only repeat others."""
    files = {
        document.key: plan.files[order] for order, documents in by_file.items() for document in documents
    }
    marked = [
        document._replace(split=in_fold(files[document.key].fold, document.split))
        for documents in by_file.values()
        for document in documents
    ]
    placed = resolve_folds(con, marked, plan.findings)
    kept = dict.fromkeys((document.split, files[document.key].source.name) for document in placed)
    for split, name in kept:
        plan.kept_files.setdefault(split, []).append(name)
    return placed, sorted({file.source.name for file in plan.files} - {name for _, name in kept})


def assign_splits(
    con: duckdb.DuckDBPyConnection, plan: Plan, folder: Path, check: CountCheck | None
) -> list[str]:
    """Rewrite the shards if documents change their splits. Returns the splits, with repeats."""
    splits = [file.split for file in plan.files]
    if not plan.moves_documents:
        if check:
            _check(con, check, con.execute("select document_key, split from documents").fetchall())
        return splits
    by_file = placed_documents(con)
    placed, copies = [document for documents in by_file.values() for document in documents], list[str]()
    if plan.has_folds:
        (placed, copies), splits = _in_folds(con, plan, by_file), []
    if plan.published_splits:
        placed = plan.published_splits.apply(placed, plan.findings)
        placed = [document._replace(original_split=document.split) for document in placed]
        splits = plan.published_splits.splits
    if check:
        _check(con, check, [(document.key, document.split) for document in placed])
    if plan.own_splits:
        placed, splits = plan.own_splits.apply(placed, plan.findings), plan.own_splits.splits
        if plan.own_splits.has_folds:
            placed, splits = resolve_folds(con, placed, plan.findings), []
    if plan.exclusions:
        placed = plan.exclusions.apply(plan.corpus, placed, plan.findings)
    move_documents(con, folder, placed, copies)
    return [*splits, *(document.split for document in placed)]
