"""`suggest`: from a bundle, a pool and a target to the documents to annotate next."""

import math
from typing import Any

import numpy as np

from corpusdx._base import Names, StrPath, at_least, listed, one_of
from corpusdx._decide import facets, plain_texts
from corpusdx._decide.facets import DISTRIBUTIONS, NEEDS
from corpusdx._decide.id_lists import IdList, no_list, store_articles
from corpusdx._decide.matches import find_shared, groups_of
from corpusdx._decide.plain_texts import Paths
from corpusdx._decide.scoped_warehouse import Row, ScopedWarehouse, open_scoped
from corpusdx._decide.suggest.greedy import Entries, Floats, Pick, Picker
from corpusdx_ingest import CorpusdxError

FACETS = (*DISTRIBUTIONS, "words")
_NAMED_BY = ("pmid", "corpus", "split", "document_id", "occurrence", "title", "file")


def _add_side(
    scoped: ScopedWarehouse, side: str, bundle: str | None, pmids: IdList | None, texts: Paths | None
) -> Row:
    options = {f"--{side}": bundle, f"--{side}-pmids": pmids, f"--{side}-texts": texts}
    if len(given := [option for option, value in options.items() if value is not None]) > 1:
        raise CorpusdxError(f"Give {given[0]} or {given[1]}, not both.")
    about: Row = {"bundle": bundle, **no_list()}
    if texts is not None:
        return about | {"documents": plain_texts.add_files(scoped, side, texts)}
    if bundle is not None:
        documents = scoped.add_nonempty_side(side, bundle)
        plain_texts.add_if_bare(scoped, side)
        return about | {"documents": documents}
    if pmids is not None:
        about |= store_articles(scoped, side, pmids)
    else:
        scoped.rows("insert into article_sides select $side, pmid from articles", side=side)
    sql = "select count(*) from article_sides semi join articles using (pmid) where side = $side"
    if not (documents := scoped.column(sql, side=side)[0]):
        raise CorpusdxError(
            "There is no pool. Load PubMed records with `corpusdx ingest metadata PATH`, "
            "or name a corpus with --pool, or texts with --pool-texts."
        )
    return about | {"documents": documents}


def _bar(scoped: ScopedWarehouse, *, of_documents: bool, of_files: bool) -> list[tuple[int, int]]:
    """Create the table `candidates`, marking the barred ones, and return its duplicate pairs."""
    if of_files:
        scoped.run("text_matches", side="pool")
        return [(row["one"], row["other"]) for row in scoped.run("suggest/pool_texts")]
    if not of_documents:
        scoped.run("suggest/pool_articles")
        return []
    find_shared(scoped, "in_test", "pool", "test")
    find_shared(scoped, "in_bundle", "pool", "bundle")
    return [(row["one"], row["other"]) for row in scoped.run("suggest/pool_documents")]


def _usable_facets(
    asked: list[str], tried: tuple[str, ...], units: dict[tuple[str, str], int], sides: dict[str, str]
) -> list[str]:
    lacking = {f: [name for side, name in sides.items() if (side, f) not in units] for f in tried}
    usable = [facet for facet, names in lacking.items() if not names]
    if not usable or (asked and usable != asked):
        causes = [
            f"The {f} of {names[0]} are not known: they need {NEEDS[f]}."
            for f, names in lacking.items()
            if names
        ]
        raise CorpusdxError("\n".join(causes))
    return usable


def _gaps(facet: str, values: list[Row], before: Floats, after: Floats) -> Row:
    own = [row for row in values if row["facet"] == facet]
    shares = {"before": before, "after": after}
    short = [row for row in own if row["target_share"] - before[row["number"]] > 1e-12]
    short.sort(key=lambda row: round(before[row["number"]] - row["target_share"], 12))
    return {
        **{
            f"coverage_{time}": round(math.fsum(min(r["target_share"], share[r["number"]]) for r in own), 12)
            for time, share in shares.items()
        },
        "gaps": [
            {key: row[key] for key in ("value", "name", "target_share")}
            | {f"share_{time}": float(share[row["number"]]) for time, share in shares.items()}
            for row in short
        ],
    }


def _suggestion(rank: int, pick: Pick, candidate: Row, value: Row) -> Row:
    reason = {key: value[key] for key in ("facet", "value", "name", "target_share")} | {"share": pick.share}
    return {"rank": rank, **{key: candidate.get(key) for key in _NAMED_BY}, "reason": reason}


def suggest(
    bundle: str,
    *,
    count: int = 20,
    by: Names = (),
    pool: str | None = None,
    pool_pmids: IdList | None = None,
    pool_texts: Paths | None = None,
    target: str | None = None,
    target_pmids: IdList | None = None,
    target_texts: Paths | None = None,
    scope: str = "all",
    terminology: str | None = None,
    seed: int = 0,
    warehouse: StrPath | None = None,
) -> dict[str, Any]:
    """Pick `count` documents that best fill the gaps of `bundle` in the facets `by`.

    The pool is the bundle `pool`, the articles `pool_pmids` (a file, or the ids), the unannotated texts at
    the paths `pool_texts`, or all loaded articles. Gaps are against `target`, `target_pmids`, `target_texts`
    or the pool. Facets are years, journals, topics, branches and words; by default all that are known, and
    words only with texts that have no annotations.
    """
    at_least(1, "--count", count)
    at_least(0, "--seed", seed)
    for facet in (asked := listed(by)):
        one_of(FACETS, "facet", facet)
    with open_scoped(warehouse, scope, *facets.MARTS, about=[bundle, pool, target] if pool else ()) as scoped:
        terminologies = facets.prepare(scoped, terminology)
        documents = scoped.add_nonempty_side("bundle", bundle)
        about_pool = _add_side(scoped, "pool", pool, pool_pmids, pool_texts)
        aim = "pool" if target is None and target_pmids is None and target_texts is None else "target"
        about_target = _add_side(scoped, aim, target, target_pmids, target_texts) if aim == "target" else None
        tried = tuple(asked) or (FACETS if scoped.column("from plain_texts limit 1") else DISTRIBUTIONS)
        units = facets.profile(scoped, tried)
        used = _usable_facets(asked, tried, units, {"bundle": bundle, aim: "the target", "pool": "the pool"})
        tests = scoped.column("select bundle from bundles where kind = 'split' and is_held_out order by all")
        scoped.add_side("test", tests)
        duplicates = _bar(scoped, of_documents=pool is not None, of_files=pool_texts is not None)
        values = scoped.run("suggest/values", facets=used, target=aim)
        eligible = scoped.rows("from eligible order by number")
        barred = dict(
            scoped.con.execute("select barred, count(*) from candidates group by barred").fetchall()
        )

        candidates, numbers, weights = scoped.arrays("suggest/entries")
        picker = Picker(
            np.array([used.index(row["facet"]) for row in values]),
            np.array([row["weight"] for row in values]),
            np.array([row["target_share"] for row in values]),
            Entries(candidates, numbers, weights),
            len(eligible),
        )
        before = picker.shares()
        groups = np.array(groups_of([row["unit"] for row in eligible], duplicates), dtype=np.int64)
        picks = picker.pick(count, groups, np.random.default_rng(seed))
        if len(picks) < count:
            scoped.warn(
                "small_pool", f"only {len(picks):,} of the pool's {about_pool['documents']:,} can be picked."
            )
        aimed = (about_target or about_pool)["documents"]
        for side, name, size in (("bundle", bundle, documents), (aim, f"the {aim}", aimed)):
            facets.warn_if_little_is_known(scoped, name, size, {facet: units[side, facet] for facet in used})
        left_out = {why: barred.get(why, 0) for why in ("in_test", "in_bundle")}
        return scoped.answer(
            bundle=bundle,
            documents=documents,
            pool=about_pool
            | left_out
            | {"unknown": barred.get(None, 0) - len(eligible), "eligible": len(eligible)},
            target=about_target,
            test=tests,
            terminologies=terminologies,
            seed=seed,
            suggestions=[
                _suggestion(rank, pick, eligible[pick.candidate], values[pick.value])
                for rank, pick in enumerate(picks, 1)
            ],
            **{f: _gaps(f, values, before, picker.shares()) if f in used else None for f in FACETS},
        )
