"""`compare fit`: which benchmark covers most of a target."""

import math
from typing import Any

from corpusdx._base import Names, StrPath, listed, one_of
from corpusdx._decide import facets
from corpusdx._decide.facets import DISTRIBUTIONS, NEEDS, SETS
from corpusdx._decide.id_lists import IdList, no_list, store_articles, store_concepts
from corpusdx._decide.matches import find_shared
from corpusdx._decide.scoped_warehouse import Row, ScopedWarehouse, open_scoped
from corpusdx_ingest import CorpusdxError

# For each kind of target, what it can be ranked by, the most telling first.
_RANKINGS = {
    "concepts": ("concepts", "branches"),
    "pmids": ("topics", "branches", "journals", "years", "concepts"),
    "bundle": ("concepts", "strings", "topics", "branches", "journals", "years"),
}


def _test_splits(scoped: ScopedWarehouse, target: str | None) -> list[str]:
    """The default candidates: each corpus's held-out split, or else all of it, unless the target holds it."""
    found = [scoped.held_out(corpus) or corpus for corpus in scoped.corpora()]
    taken = set(scoped.splits(target)) if target else set()
    if others := [bundle for bundle in found if taken.isdisjoint(scoped.splits(bundle))]:
        return others
    raise CorpusdxError(
        "There is no corpus to rank beside the target. Load one, or name the bundles to rank."
    )


def _set_coverage(facet: str, rows: list[Row]) -> Row:
    covered = sum(row["share"] > 0 for row in rows)
    answer = {
        "coverage": covered / len(rows),
        "covered": covered,
        "in_target": round(math.fsum(row["share"] for row in rows), 12),
    }
    if facet == "concepts":
        missing = (row for row in rows if not row["share"])
        answer["uncovered"] = [
            {"identifier": r["value"], "name": r["name"], "uses": round(r["weight"])} for r in missing
        ]
    return answer


def _distribution_coverage(rows: list[Row], documents: int) -> Row:
    keys = ("value", "name", "target_share", "share")
    return {
        "coverage": round(math.fsum(min(row["share"], row["target_share"]) for row in rows), 12),
        "documents": documents,
        "gaps": [
            {key: row[key] for key in keys} for row in rows if row["target_share"] - row["share"] > 1e-12
        ],
    }


def _shared_documents(scoped: ScopedWarehouse, side: str, kind: str) -> int | None:
    if kind == "concepts":
        return None
    if kind == "bundle":
        find_shared(scoped, "shared", side, "target")
        return int(scoped.column("select count(*) from shared")[0])
    sql = (
        "select count(*) from document_sides inner join document_identities using (document_key) "
        "where side = $side and coalesce(pmid, doubtful_pmid) in (select pmid from article_sides)"
    )
    return int(scoped.column(sql, side=side)[0])


def _coverage(scoped: ScopedWarehouse, side: str, units: dict[tuple[str, str], int]) -> Row:
    """How much of the target a candidate covers in each facet; None where either lacks the facet."""
    by_facet: dict[str, list[Row]] = {}
    for row in scoped.run("compare/fit", side=side):
        by_facet.setdefault(row["facet"], []).append(row)
    is_linked = side in scoped.column("from linked_sides")
    answer: Row = dict.fromkeys((*SETS, *DISTRIBUTIONS))
    for facet, rows in by_facet.items():
        if facet == "strings" or (facet == "concepts" and is_linked):
            answer[facet] = _set_coverage(facet, rows)
        elif (side, facet) in units:
            answer[facet] = _distribution_coverage(rows, units[side, facet])
    return answer


def _rank(scoped: ScopedWarehouse, candidates: list[Row], choices: tuple[str, ...]) -> tuple[str, list[Row]]:
    """Rank by the first of `choices` that is known. Ties share a rank, and the unknown get none."""
    by = next((facet for facet in choices if any(candidate[facet] for candidate in candidates)), None)
    if by is None:
        raise CorpusdxError(
            f"No candidate can be compared with the target by {choices[0]} in the scope {scoped.scope!r}: "
            f"both need {NEEDS[choices[0]]}."
        )
    known = [candidate[by]["coverage"] for candidate in candidates if candidate[by]]
    ranked = [
        {"rank": own[by] and 1 + sum(other > own[by]["coverage"] for other in known), **own}
        for own in candidates
    ]
    for own in ranked:
        rests_on = {facet: own[facet]["documents"] for facet in DISTRIBUTIONS if own[facet]}
        facets.warn_if_little_is_known(scoped, own["bundle"], own["documents"], rests_on)
    return by, sorted(ranked, key=lambda own: (own["rank"] or math.inf, own["bundle"]))


def compare_fit(
    bundles: Names = (),
    *,
    concepts: IdList | None = None,
    pmids: IdList | None = None,
    target: str | None = None,
    prefix: str | None = None,
    by: str | None = None,
    scope: str = "all",
    terminology: str | None = None,
    warehouse: StrPath | None = None,
) -> dict[str, Any]:
    """Rank bundles, by default every corpus's test split, by how much of a target they cover.

    The target is one of `concepts` and `pmids`, each a file or the ids themselves, and the bundle `target`.
    `prefix` is that of concept ids without one. `by` is the facet to rank by.
    """
    given = {"concepts": concepts, "pmids": pmids, "bundle": target}
    if len(kinds := [kind for kind, value in given.items() if value is not None]) != 1:
        raise CorpusdxError("Give one target: --concepts FILE, --pmids FILE or --target BUNDLE.")
    (kind,) = kinds
    if by is not None:
        one_of(_RANKINGS[kind], "facet of this target named", by)
    with open_scoped(warehouse, scope, *facets.MARTS) as scoped:
        terminologies = facets.prepare(scoped, terminology)
        about: Row = {"kind": kind, "bundle": target, "documents": None, **no_list()}
        if concepts is not None:
            about |= store_concepts(scoped, concepts, prefix)
        elif pmids is not None:
            about |= store_articles(scoped, "target", pmids)
            (about["documents"],) = scoped.column(
                "select count(*) from article_sides semi join articles using (pmid)"
            )
        elif target is not None:
            about["documents"] = scoped.add_nonempty_side("target", target)
        names = listed(bundles) or _test_splits(scoped, target)
        sizes = [scoped.add_side(str(number), bundle) for number, bundle in enumerate(names)]
        units = facets.profile(scoped, _RANKINGS[kind])
        counted = "select facet, count(*) from shares where side = 'target' group by facet"
        values = dict(scoped.con.execute(counted).fetchall())
        candidates = [
            {
                "bundle": bundle,
                "documents": sizes[number],
                "shared_documents": _shared_documents(scoped, str(number), kind),
                **_coverage(scoped, str(number), units),
            }
            for number, bundle in enumerate(names)
        ]
        ranked_by, ranking = _rank(scoped, candidates, (by,) if by else _RANKINGS[kind])
        sides = {str(number): bundle for number, bundle in enumerate(names)}
        facets.warn_of_other_vocabularies(scoped, "target", "the target", sides)
        rests_on = {facet: count for (side, facet), count in units.items() if side == "target"}
        facets.warn_if_little_is_known(scoped, target or "the target", about["documents"] or 0, rests_on)
        about |= {facet: values.get(facet) for facet in SETS}
        return scoped.answer(target=about, terminologies=terminologies, ranked_by=ranked_by, ranking=ranking)
