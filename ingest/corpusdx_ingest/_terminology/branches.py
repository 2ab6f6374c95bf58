"""Spreads an ontology's terms over the branches that its anchors head, and sums each branch's weight."""

import json
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cache
from importlib.resources import files
from itertools import chain

import duckdb
import pyarrow as pa
import yaml

from corpusdx_ingest._base import CorpusdxError, log
from corpusdx_ingest._raw_rows import insert, mark_changed
from corpusdx_ingest._terminology.curies import curie
from corpusdx_ingest._terminology.hierarchy import Hierarchy

Anchors = Mapping[str, str | None]
"""Each anchor's identifier, with the name of its branch; None stands for the term's own name."""


@cache
def default_anchors() -> dict[str, Anchors]:
    """The anchors of `anchors.yml`, by identifier prefix."""
    return dict(yaml.safe_load(files(__package__).joinpath("anchors.yml").read_text(encoding="utf-8")))


def stored_hierarchy(con: duckdb.DuckDBPyConnection, name: str, live: Iterable[str]) -> Hierarchy:
    sql = """select distinct identifier, parent from raw.concept_parents
        where terminology = ? and parent is not null order by all"""
    # Edges reuse the terms' strings, which saves memory.
    terms, result = {term: term for term in live}, con.execute(sql, [name])
    rows = chain.from_iterable(iter(lambda: result.fetchmany(10_000), []))
    return Hierarchy(terms, ((terms[child], terms[parent]) for child, parent in rows))


def sum_branches(con: duckdb.DuckDBPyConnection, name: str, branch_names: Mapping[str, str | None]) -> None:
    totals = con.execute(
        """select branch, category, count(*), fsum(weight), fsum(category_weight)
        from raw.concept_branches where terminology = ? group by all order by branch""",
        [name],
    ).fetchall()
    insert(
        con,
        "branches",
        ((name, branch, branch_names.get(branch) or branch, *rest) for branch, *rest in totals),
    )


def _live_anchors(con: duckdb.DuckDBPyConnection, name: str, anchors: Anchors) -> tuple[Anchors, list[str]]:
    """The live terms that the anchors stand for in this release, and the anchors that stand for none."""
    rows = con.execute(
        """select identifier, identifier from raw.concepts
        where terminology = $1 and not is_obsolete and identifier in (select unnest($2::varchar[]))
        union all
        select identifier, concept from raw.concept_redirects
        where terminology = $1 and status in ('alternative', 'replaced')
            and identifier in (select unnest($2::varchar[]))
        order by all""",
        [name, list(anchors)],
    ).fetchall()
    live = {concept: None for _, concept in rows} | {
        term: anchors[term] for term, concept in rows if term == concept
    }
    return live, sorted(set(anchors) - {term for term, _ in rows})


def _unique_names(names: Mapping[str, str]) -> dict[str, str]:
    """Add the identifier to branch names that repeat, so that charts do not merge them."""
    counts = Counter(names.values())
    return {term: name if counts[name] == 1 else f"{name} ({term})" for term, name in names.items()}


def _request(prefix: str, asked: Anchors | None) -> tuple[str, Anchors, str]:
    """The anchors' origin (default or project), the anchors, and both as JSON to store and compare."""
    if asked is None:
        source, anchors = "default", default_anchors().get(prefix, {})
    else:
        source, anchors = "project", {curie(term): label for term, label in asked.items()}
    return source, anchors, json.dumps([source, anchors], sort_keys=True)


def has_anchors(con: duckdb.DuckDBPyConnection, name: str, asked: Anchors | None) -> bool:
    """Whether the stored branches were made from these anchors; None asks for the default ones."""
    sql = "select kind, prefix, anchor_request from raw.terminologies where terminology = ?"
    kind, prefix, stored = con.execute(sql, [name]).fetchall()[0]
    if kind == "mesh" and asked is not None:
        raise CorpusdxError(f"{name} is MeSH, whose branches are those of its tree. Remove its `anchors`.")
    return bool(kind == "mesh" or stored == _request(prefix, asked)[2])


def set_anchors(
    con: duckdb.DuckDBPyConnection, name: str, asked: Anchors | None, hierarchy: Hierarchy | None = None
) -> None:
    """Spread an ontology's terms over these anchors, unless that is done. No file is read."""
    if has_anchors(con, name, asked):
        return
    [(prefix,)] = con.execute("select prefix from raw.terminologies where terminology = ?", [name]).fetchall()
    source, wanted, request = _request(prefix, asked)
    anchors, missing = _live_anchors(con, name, wanted)
    if missing and asked is not None:
        raise CorpusdxError(
            f"These anchors are unknown or obsolete in {name}: {', '.join(missing)}. "
            f"Correct `terminologies.{name}.anchors` in the project file."
        )
    if missing and anchors:
        log.warning("%s lacks %d of the default anchors: %s.", name, len(missing), ", ".join(missing))

    if hierarchy is None:
        sql = "select identifier from raw.concepts where terminology = ? and not is_obsolete"
        hierarchy = stored_hierarchy(con, name, (term for (term,) in con.execute(sql, [name]).fetchall()))
    if not anchors:
        source, anchors = "automatic", dict.fromkeys(hierarchy.automatic_anchors())
    mark_changed(con, "terminology", name)
    for table in ("concept_branches", "branches"):
        con.execute(f"delete from raw.{table} where terminology = ?", [name])
    weights = hierarchy.weights(anchors)
    columns = {
        "identifier": pa.array([term for term, spread in weights.items() for _ in spread], pa.string()),
        "branch": pa.array([branch for spread in weights.values() for branch in spread], pa.string()),
        "weight": pa.array([part for spread in weights.values() for part in spread.values()], pa.float64()),
    }
    con.register("weights", pa.table(columns))
    con.execute(
        """insert into raw.concept_branches
        select ?, identifier, branch, null, least(weight, 1), null from weights""",
        [name],
    )
    con.unregister("weights")
    names = con.execute(
        """select identifier, name from raw.concepts
        where terminology = ? and identifier in (select unnest(?::varchar[]))""",
        [name, list(anchors)],
    ).fetchall()
    sum_branches(con, name, _unique_names({term: anchors[term] or own or term for term, own in names}))
    sql = "update raw.terminologies set anchor_source = ?, anchor_request = ? where terminology = ?"
    con.execute(sql, [source, request, name])
