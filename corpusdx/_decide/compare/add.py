"""`compare add`: what more training data buys, and which of its documents must be left out."""

from typing import Any

from corpusdx._base import Names, StrPath, listed
from corpusdx._decide import facets
from corpusdx._decide.matches import find_shared, groups_of
from corpusdx._decide.scoped_warehouse import STRATA, Row, ScopedWarehouse, open_scoped, ratio, some
from corpusdx._project import Project
from corpusdx_ingest import CorpusdxError

_FACETS = ("concepts", "strings", "branches")


def _test_bundles(scoped: ScopedWarehouse, base: list[str], test: Names | None) -> list[str]:
    members = scoped.splits(base)
    usual = dict.fromkeys(scoped.held_out(corpus) for corpus, _ in members)
    names = listed(test) or [bundle for bundle in usual if bundle]
    if inside := [bundle for bundle in names if not set(members).isdisjoint(scoped.splits(bundle))]:
        raise CorpusdxError(
            f"{some(base)} holds documents of {inside[0]}, which is what is tested on. "
            "Name only the training splits, as in CORPUS/train, or give another --test."
        )
    if not names:
        scoped.warn(
            "no_test_data", f"{some(base)} has no test split, so nothing is left out. Name one with --test."
        )
    return names


def _gains(scoped: ScopedWarehouse, *, has_test: bool) -> Row:
    """The strings, concepts and branches that the new data adds. The last two need links on both sides."""
    units = facets.profile(scoped, _FACETS)
    facets.warn_of_other_vocabularies(scoped, "base", "the base", {"usable": "the added data"})
    new = scoped.run("compare/add")
    counts = "select facet, count(*) from shares where side = 'base' group by facet"
    before = dict(scoped.con.execute(counts).fetchall())
    linked = set(scoped.column("from linked_sides"))
    is_linked = {"base", "added"} <= linked
    applies = {
        "strings": True,
        "concepts": is_linked,
        "branches": is_linked and any(f == "branches" for _, f in units),
    }
    gains: Row = dict.fromkeys(_FACETS)
    for facet in filter(applies.get, _FACETS):
        digits = 6 if facet == "branches" else None
        is_tested = has_test if facet == "strings" else "test" in linked
        values = [
            {"value": row["value"], "name": row["name"], "uses": round(row["uses"], digits)}
            | {"test_uses": round(row["test_uses"], digits) if is_tested else None}
            for row in new
            if row["facet"] == facet
        ]
        gains[facet] = {
            "before": before.get(facet, 0),
            "new": len(values),
            "new_in_test": sum(value["test_uses"] > 0 for value in values) if is_tested else None,
            "values": values,
        }
    return gains


def _strata(scoped: ScopedWarehouse) -> Row:
    scoped.run("strata", tested="test", trained=["base"])
    scoped.con.execute("create temp table strata_before as from strata")
    scoped.run("strata", tested="test", trained=["base", "usable"])
    moves = scoped.rows(
        'select earlier.stratum as "before", later.stratum as "after", count(*) as annotations '
        "from strata_before as earlier inner join strata as later using (document_key, annotation_index) "
        "group by all"
    )
    moves.sort(key=lambda move: (STRATA.index(move["before"]), STRATA.index(move["after"])))
    total, strata = sum(move["annotations"] for move in moves), []
    for stratum in STRATA:
        before, after = (
            sum(m["annotations"] for m in moves if m[time] == stratum) for time in ("before", "after")
        )
        if before or after:
            shares = {"share_before": ratio(before, total), "share_after": ratio(after, total)}
            strata.append({"stratum": stratum, "before": before, "after": after, **shares})
    return {"strata": strata, "stratum_changes": [move for move in moves if move["before"] != move["after"]]}


def _documents(scoped: ScopedWarehouse, table: str) -> list[Row]:
    return scoped.rows(
        "select corpus, split, document_id, occurrence, pmid, "
        "reason, similarity, match_bundle, match_document_id "
        f"from {table} inner join documents using (document_key) order by all"
    )


def _choose_usable(scoped: ScopedWarehouse, added: int) -> Row:
    """Give the side `usable` to the added documents that are new, and say why each other one is not."""
    find_shared(scoped, "leaked", "added", "test")
    find_shared(scoped, "in_base", "added", "base")
    # A copy is what `check` fails on by default.
    scoped.con.execute(
        "create temp macro is_copy(reason, similarity) as reason in ('same_id', 'same_text') "
        f"or (reason = 'near_duplicate' and similarity >= {Project().check.fail_similarity})"
    )
    new = scoped.run("compare/usable")
    keys = [row["document_key"] for row in new]
    groups = groups_of(keys, ((row["document_key"], copy) for row in new for copy in row["copies"] or ()))
    firsts: dict[int, int] = {}
    pairs = [(key, firsts.setdefault(group, key)) for key, group in zip(keys, groups, strict=True)]
    scoped.table("repeats", "document_key bigint, first_key bigint", (p for p in pairs if p[0] != p[1]))
    scoped.con.execute(
        "delete from document_sides "
        "where side = 'usable' and document_key in (select document_key from repeats)"
    )
    (leaked,) = scoped.column("select count(*) from leaked")
    return {"in_test": leaked, "in_base": added - leaked - len(keys), "repeated": len(keys) - len(firsts)}


def _repeats(scoped: ScopedWarehouse) -> list[Row]:
    return scoped.rows(
        "select own.corpus, own.split, own.document_id, own.occurrence, own.pmid, "
        "kept.corpus || '/' || kept.split as match_bundle, kept.document_id as match_document_id "
        "from repeats inner join documents as own using (document_key) "
        "inner join documents as kept on first_key = kept.document_key order by all"
    )


def compare_add(
    base: Names,
    added: Names,
    *,
    test: Names | None = None,
    scope: str = "all",
    terminology: str | None = None,
    warehouse: StrPath | None = None,
) -> dict[str, Any]:
    """What training on `added` as well as `base` buys on `test`, by default the base's test split.

    Each is a bundle or several. An added document counts in no gain if it has a match in `test`, or is a copy
    of one in `base` or of an earlier one in `added`.
    """
    base, added = listed(base), listed(added)
    with open_scoped(warehouse, scope, *facets.MARTS, about=[base, added, test]) as scoped:
        terminologies = facets.prepare(scoped, terminology)
        sizes = {"base": scoped.add_nonempty_side("base", base)}
        sizes["added"] = scoped.add_nonempty_side("added", added)
        tested = _test_bundles(scoped, base, test)
        sizes["test"] = scoped.add_side("test", tested)
        not_usable = _choose_usable(scoped, sizes["added"])
        sizes["usable"] = sizes["added"] - sum(not_usable.values())
        find_shared(scoped, "leaked_before", "base", "test")
        if leaked := [row["document_id"] for row in _documents(scoped, "leaked_before")]:
            message = f"base documents with a match in the test data: {len(leaked):,} ({some(leaked)})."
            scoped.warn("leaked_base", message)
        return scoped.answer(
            base=base,
            added=added,
            test=tested,
            terminologies=terminologies,
            documents=sizes,
            not_usable=not_usable,
            **_gains(scoped, has_test=sizes["test"] > 0),
            **_strata(scoped),
            leave_out=_documents(scoped, "leaked"),
            already_in_base=_documents(scoped, "in_base"),
            repeated=_repeats(scoped),
        )
