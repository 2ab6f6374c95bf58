"""Splits from lists of ids that lie among the files of a corpus whose own names give none."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple, get_args

import duckdb

from corpusdx_ingest._base import Finding, InputError
from corpusdx_ingest._corpus.fold_names import named_folds
from corpusdx_ingest._corpus.folds import in_fold
from corpusdx_ingest._corpus.listed_splits import Assignment, DocumentIndex, read_lists
from corpusdx_ingest._corpus.moving_documents import placed_documents
from corpusdx_ingest._corpus.options import SplitBy
from corpusdx_ingest._corpus.plan import Plan
from corpusdx_ingest._corpus.split_names import WHOLE, splits_in
from corpusdx_ingest._files import Found

_LARGEST_LIST = 64 * 2**20


class _List(NamedTuple):
    found: Found
    assignment: Assignment
    places: frozenset[int]
    """The documents that it names."""


def _candidates(files: Sequence[Found]) -> list[tuple[str, Found]]:
    """The files whose names give one split or a fold, each with it."""
    folds = named_folds([(found, False) for found in files])
    named = []
    for found, fold in zip(files, folds, strict=True):
        said = next(filter(None, map(splits_in, reversed(found.parts[1:] or found.parts))), set())
        if len(said) == 1 or (fold and not said):
            named.append((in_fold(fold, min(said, default=WHOLE)), found))
    return [(split, found) for split, found in named if found.source.path.stat().st_size <= _LARGEST_LIST]


def _as_list(split: str, found: Found, index: DocumentIndex, by: SplitBy) -> _List | None:
    """The file as a list, if most of its entries are documents and it names few of them twice."""
    with suppress(InputError):
        assignment = read_lists([(split, found.source)], by)
        keys = {index.find(entry.id, by) for entry in assignment.entries}
        places = [place for key in keys if (place := index.places(key))]
        if len(places) > len(assignment.entries) / 2:
            return _List(found, assignment, frozenset(place for some in places for place in some))
    return None


def _choices(named: Sequence[tuple[str, Found]], index: DocumentIndex) -> Iterator[dict[str, list[_List]]]:
    """The lists by split, for each kind of id that they may hold."""
    for by in get_args(SplitBy):
        lists: dict[str, list[_List]] = {}
        for split, found in named:
            if one := _as_list(split, found, index, by):
                lists.setdefault(split, []).append(one)
        yield lists


def take_lists(con: duckdb.DuckDBPyConnection, plan: Plan, companions: Collection[str]) -> None:
    """Make the lists the plan's own splits, if they give two or more and do not contradict each other."""
    unread = [found for found in plan.others if found.source.name not in companions]
    if not plan.may_find_lists or len(named := _candidates(unread)) < 2:
        return
    index = DocumentIndex(
        [document for documents in placed_documents(con).values() for document in documents]
    )
    lists = max(_choices(named, index), key=len)
    if len(lists) < 2 or any(one.places != same[0].places for same in lists.values() for one in same):
        return
    chosen = [same[0] for same in lists.values()]
    entries = [entry for one in chosen for entry in one.assignment.entries]
    plan.own_splits = Assignment(entries, by := chosen[0].assignment.by)
    plan.side_files += [(one.found.source, "id list") for one in chosen]
    taken = {one.found.source.name for one in chosen}
    # A pattern that a shell has expanded names the list of all ids too.
    for found in unread:
        if found.is_named and found.source.name not in taken and _as_list(WHOLE, found, index, by):
            plan.passed_over[found.source.name] = "A list of ids that is no split."
    plan.others = [found for found in plan.others if found.source.name not in {*taken, *plan.passed_over}]
    message = (
        "The splits are taken from the lists of ids among the files. "
        "--split-ids SPLIT=FILE names other lists, and all=PATH reads the corpus as one split."
    )
    plan.findings.append(Finding("splits_from_lists", "info", message))
