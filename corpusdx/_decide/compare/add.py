"""`compare add`: what more training data buys, and which of its documents must be left out."""

from typing import Any

from corpusdx._base import Names, StrPath, listed
from corpusdx._decide import facets
from corpusdx._decide.leakage import find_shared
from corpusdx._decide.workbench import STRATA, Row, Workbench, ratio, some, workbench
from corpusdx_ingest import CorpusdxError

_FACETS = ("concepts", "strings", "branches")


def _test_bundles(bench: Workbench, base: list[str], test: Names | None) -> list[str]:
    members = bench.splits(base)
    usual = dict.fromkeys(bench.held_out(corpus) for corpus, _ in members)
    names = listed(test) or [bundle for bundle in usual if bundle]
    if inside := [bundle for bundle in names if not set(members).isdisjoint(bench.splits(bundle))]:
        raise CorpusdxError(
            f"{some(base)} holds documents of {inside[0]}, which is what is tested on. "
            "Name only the training splits, as in CORPUS/train, or give another --test."
        )
    if not names:
        bench.warn(
            "no_test_data", f"{some(base)} has no test split, so nothing is left out. Name one with --test."
        )
    return names


def _gains(bench: Workbench, *, has_test: bool) -> Row:
    """Concepts and branches are None unless both sides have links: without, all or nothing would look new."""
    units = facets.profile(bench, _FACETS)
    facets.warn_of_other_vocabularies(bench, "base", "the base", {"usable": "the added data"})
    new = bench.run("compare/add")
    counts = "select facet, count(*) from shares where role = 'base' group by facet"
    before = dict(bench.con.execute(counts).fetchall())
    linked = set(bench.column("from linked_roles"))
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


def _strata(bench: Workbench) -> Row:
    bench.run("strata", tested="test", trained=["base"])
    bench.con.execute("create temp table strata_before as from strata")
    bench.run("strata", tested="test", trained=["base", "usable"])
    moves = bench.rows(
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


def _documents(bench: Workbench, table: str) -> list[Row]:
    return bench.rows(
        "select corpus, split, document_id, occurrence, pmid, "
        "reason, similarity, match_bundle, match_document_id "
        f"from {table} inner join documents using (document_key) order by all"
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

    Each is a bundle or several. Added documents with a match in `test` are listed, and count in no gain.
    """
    base, added = listed(base), listed(added)
    with workbench(warehouse, scope, *facets.MARTS) as bench:
        terminologies = facets.prepare(bench, terminology)
        sizes = {"base": bench.cast_filled("base", base), "added": bench.cast_filled("added", added)}
        tested = _test_bundles(bench, base, test)
        sizes["test"] = bench.cast("test", tested)
        find_shared(bench, "leaked", "added", "test")
        find_shared(bench, "repeated", "added", "base")
        (sizes["usable"],) = bench.column(
            "insert into roles select 'usable', document_key from roles "
            "anti join leaked using (document_key) where role = 'added'"
        )
        find_shared(bench, "leaked_before", "base", "test")
        if leaked := [row["document_id"] for row in _documents(bench, "leaked_before")]:
            message = f"base documents with a match in the test data: {len(leaked):,} ({some(leaked)})."
            bench.warn("leaked_base", message)
        return bench.answer(
            base=base,
            added=added,
            test=tested,
            terminologies=terminologies,
            documents=sizes,
            **_gains(bench, has_test=sizes["test"] > 0),
            **_strata(bench),
            leave_out=_documents(bench, "leaked"),
            already_in_base=_documents(bench, "repeated"),
        )
