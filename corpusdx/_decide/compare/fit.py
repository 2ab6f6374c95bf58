"""`compare fit`: which benchmark covers most of a target."""

import math
from typing import Any

from corpusdx._base import Names, StrPath, listed, one_of
from corpusdx._decide import facets, plain_texts
from corpusdx._decide.compare.equal_size import expected_coverage
from corpusdx._decide.facets import DISTRIBUTIONS, NEEDS, SETS
from corpusdx._decide.id_lists import IdList, no_list, store_articles, store_concepts
from corpusdx._decide.matches import find_shared
from corpusdx._decide.scoped_warehouse import Row, ScopedWarehouse, open_scoped
from corpusdx_ingest import CorpusdxError

# For each kind of target, what it can be ranked by, the most telling first.
_RANKINGS = {
    "concepts": ("concepts", "branches"),
    "pmids": ("topics", "branches", "journals", "years", "concepts"),
    "bundle": ("concepts", "strings", "topics", "branches", "journals", "years", "words"),
    "texts": ("concepts", "words", "branches"),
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


def _uses(scoped: ScopedWarehouse) -> dict[str, dict[str, int]]:
    """For each facet and candidate that has it, the uses of all its values."""
    uses: dict[str, dict[str, int]] = {}
    sql = "select facet, side, sum(weight) from shares where side <> 'target' group by all"
    for facet, side, weight in scoped.con.execute(sql).fetchall():
        uses.setdefault(facet, {})[side] = round(weight)
    return uses


def _set_coverage(facet: str, rows: list[Row], side: str, uses: dict[str, int]) -> Row:
    own, least = [round(row["own_weight"]) for row in rows], min(uses.values(), default=0)
    covered = sum(row["share"] > 0 for row in rows)
    answer = {
        "coverage": covered / len(rows),
        "covered": covered,
        "coverage_at_equal_size": expected_coverage(own, uses.get(side, 0), least),
        "equal_size": least,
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
    if kind == "texts":
        sql = "select count(distinct document_key) from text_matches where side = $side"
        return int(scoped.column(sql, side=side)[0])
    if kind == "bundle":
        find_shared(scoped, "shared", side, "target")
        return int(scoped.column("select count(*) from shared")[0])
    sql = (
        "select count(*) from document_sides inner join document_identities using (document_key) "
        "where side = $side and coalesce(pmid, doubtful_pmid) in (select pmid from article_sides)"
    )
    return int(scoped.column(sql, side=side)[0])


def _coverage(
    scoped: ScopedWarehouse, side: str, units: dict[tuple[str, str], int], uses: dict[str, dict[str, int]]
) -> Row:
    """How much of the target a candidate covers in each facet; None where either lacks the facet."""
    by_facet: dict[str, list[Row]] = {}
    for row in scoped.run("compare/fit", side=side):
        by_facet.setdefault(row["facet"], []).append(row)
    is_linked = side in scoped.column("from linked_sides")
    answer: Row = dict.fromkeys((*SETS, *DISTRIBUTIONS))
    for facet, rows in by_facet.items():
        if facet in ("strings", "words") or (facet == "concepts" and is_linked):
            answer[facet] = _set_coverage(facet, rows, side, uses.get(facet, {}))
        elif (side, facet) in units:
            answer[facet] = _distribution_coverage(rows, units[side, facet])
    return answer


def _rank(
    scoped: ScopedWarehouse, candidates: list[Row], choices: tuple[str, ...], equal_size: bool
) -> tuple[str, list[Row]]:
    """Rank by the first of `choices` that is known. Ties share a rank, and the unknown get none."""
    by = next((facet for facet in choices if any(candidate[facet] for candidate in candidates)), None)
    if by is None:
        raise CorpusdxError(
            f"No candidate can be compared with the target by {choices[0]} in the scope {scoped.scope!r}: "
            f"both need {NEEDS[choices[0]]}."
        )
    if equal_size and by not in SETS:
        raise CorpusdxError(
            f"--equal-size ranks by concepts, strings or words. The {by} are compared as shares."
        )
    figure = "coverage_at_equal_size" if equal_size else "coverage"
    known = [candidate[by][figure] for candidate in candidates if candidate[by]]
    ranked = [
        {"rank": own[by] and 1 + sum(other > own[by][figure] for other in known), **own} for own in candidates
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
    texts: plain_texts.Paths | None = None,
    prefix: str | None = None,
    by: str | None = None,
    equal_size: bool = False,
    scope: str = "all",
    terminology: str | None = None,
    warehouse: StrPath | None = None,
) -> dict[str, Any]:
    """Rank bundles, by default every corpus's test split, by how much of a target they cover.

    The target is one of `concepts` and `pmids`, each a file or the ids themselves, the bundle `target`, and
    `texts`, which are paths of texts without annotations. `prefix` is that of concept ids without one. `by`
    is the facet to rank by; with `equal_size`, each bundle counts as if it were as small as the smallest.
    """
    given = {"concepts": concepts, "pmids": pmids, "bundle": target, "texts": texts}
    if len(kinds := [kind for kind, value in given.items() if value is not None]) != 1:
        raise CorpusdxError(
            "Give one target: --concepts FILE, --pmids FILE, --target BUNDLE or --texts PATH."
        )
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
        elif texts is not None:
            about["documents"] = plain_texts.add_files(scoped, "target", texts)
        is_plain = kind == "texts" or plain_texts.add_if_bare(scoped, "target")
        choices = tuple(facet for facet in _RANKINGS[kind] if facet != "words" or is_plain or by == facet)
        names = listed(bundles) or _test_splits(scoped, target)
        sizes = [scoped.add_side(str(number), bundle) for number, bundle in enumerate(names)]
        units, uses = facets.profile(scoped, choices), _uses(scoped)
        if kind == "texts":
            scoped.run("text_matches", side="target")
        counted = "select facet, count(*) from shares where side = 'target' group by facet"
        values = dict(scoped.con.execute(counted).fetchall())
        candidates = [
            {
                "bundle": bundle,
                "documents": sizes[number],
                "shared_documents": _shared_documents(scoped, str(number), kind),
                **_coverage(scoped, str(number), units, uses),
            }
            for number, bundle in enumerate(names)
        ]
        ranked_by, ranking = _rank(scoped, candidates, (by,) if by else choices, equal_size)
        sides = {str(number): bundle for number, bundle in enumerate(names)}
        facets.warn_of_other_vocabularies(scoped, "target", "the target", sides)
        rests_on = {facet: count for (side, facet), count in units.items() if side == "target"}
        facets.warn_if_little_is_known(scoped, target or "the target", about["documents"] or 0, rests_on)
        about |= {facet: values.get(facet) for facet in SETS}
        return scoped.answer(
            target=about,
            terminologies=terminologies,
            ranked_by=ranked_by,
            equal_size=equal_size,
            ranking=ranking,
        )
