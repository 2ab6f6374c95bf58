"""Stores an ontology from the table `terms`: resolves old identifiers and checks the hierarchy."""

from collections import defaultdict
from collections.abc import Iterator

import duckdb

from corpusdx_ingest._base import Finding, Severity
from corpusdx_ingest._raw_rows import insert
from corpusdx_ingest._terminology.branches import stored_hierarchy
from corpusdx_ingest._terminology.hierarchy import Hierarchy

# A term that moved to another ontology has its successor there, which is no fault.
_SEVERITIES: dict[str, Severity] = {
    "cycle": "error",
    "ambiguous_alt_id": "warning",
    "undefined_successor": "info",
}

# OWL keeps a merged identifier as a nameless obsolete class, where OBO has only the alt_id.
_MERGE = """create temp table merged as
with one_each as (
    select identifier, arg_min(name, (file_order, line)) as name, bool_or(is_obsolete) as is_obsolete,
        min((name is null, file_order, line)) as place
    from terms group by all
),
alternatives as (
    select alternative from (select identifier, unnest(alternatives) as alternative from terms)
    where alternative != identifier
)
select identifier, name, is_obsolete, file, place[3] as line
from one_each join term_files on file_order = place[2]
where not (is_obsolete and name is null and identifier in (select alternative from alternatives))"""

_RESOLVED = """with resolved as (
    select identifier, identifier as concept from merged where not is_obsolete
    union all
    select identifier, concept from raw.concept_redirects where terminology = $1 and concept is not null
)"""

_PARENTS = f"""insert into raw.concept_parents
{_RESOLVED}
select distinct $1, edges.identifier, source_parent, concept
from (select identifier, unnest(parents) as source_parent from terms) as edges
join merged on merged.identifier = edges.identifier and not is_obsolete
left join resolved on resolved.identifier = source_parent"""

_CROSS_REFERENCES = f"""insert into raw.concept_redirects
{_RESOLVED},
targets as (
    select distinct reference, concept
    from (select identifier, unnest(cross_references) as reference from terms)
    join resolved using (identifier)
    where starts_with(identifier, $2 || ':') and not starts_with(reference, $2 || ':')
)
select $1, reference, 'cross_reference', concept, 1 / count(*) over (partition by reference) from targets"""

_CONCEPTS = """insert into raw.concepts
with placements as (
    select identifier,
        array_to_string(list_sort(list_distinct(list(coalesce(parent, source_parent)))), '|') as placement
    from raw.concept_parents where terminology = $1 group by all
)
select $1, identifier, name, 'term', is_obsolete, depth, placement, null, file, line
from merged left join placements using (identifier)
left join (select * from raw.concept_depths where terminology = $1) using (identifier)"""


def _pairs(con: duckdb.DuckDBPyConnection, column: str) -> list[tuple[str, str]]:
    return con.execute(f"select distinct identifier, unnest({column}) from terms order by all").fetchall()


def _redirects(
    live: set[str], obsolete: set[str], edges: set[tuple[str, str]]
) -> Iterator[tuple[str, str, str | None, float]]:
    """Follow (old identifier, successor) edges to live terms. Several successors share the weight."""
    ends = {term for edge in edges for term in edge}
    weights = Hierarchy(ends, sorted(edges)).weights(ends & live)
    for identifier in sorted(obsolete | {identifier for identifier, _ in edges}):
        if identifier not in weights:
            yield identifier, "obsolete", None, 1.0
        for concept, weight in weights.get(identifier, {}).items():
            yield identifier, "replaced" if identifier in obsolete else "alternative", concept, weight


def store(con: duckdb.DuckDBPyConnection, name: str, prefix: str) -> tuple[Hierarchy, list[Finding]]:
    con.execute(_MERGE)
    live, obsolete = (
        {
            term
            for (term,) in con.execute(
                "select identifier from merged where is_obsolete = ?", [flag]
            ).fetchall()
        }
        for flag in (False, True)
    )
    problems: dict[str, list[tuple[str, str]]] = defaultdict(list)
    edges = set()
    for term, alternative in _pairs(con, "alternatives"):
        if alternative not in live:
            edges.add((alternative, term))
        elif alternative != term:
            message = f"{alternative} is an alt_id of {term} but also a live term, so the alt_id is ignored."
            problems[term].append(("ambiguous_alt_id", message))
    known = live | obsolete | {alternative for alternative, _ in edges}
    for term, successor in _pairs(con, "successors"):
        if term in obsolete and successor in known:
            edges.add((term, successor))
        elif term in obsolete:
            message = f"{successor}, the successor of {term}, is not defined, so it is ignored."
            problems[term].append(("undefined_successor", message))
    insert(con, "concept_redirects", ((name, *row) for row in _redirects(live, obsolete, edges)))

    con.execute(_PARENTS, [name])
    con.execute(_CROSS_REFERENCES, [name, prefix])
    hierarchy = stored_hierarchy(con, name, live)
    for child, parent in hierarchy.cycle_edges:
        problems[child].append(("cycle", f"{child} is_a {parent} closes a cycle, so it carries no weight."))
    depths = hierarchy.depths(f"{prefix}:")
    insert(con, "concept_depths", ((name, term, depth, 1.0) for term, depth in depths.items()))
    con.execute(_CONCEPTS, [name])

    places = con.execute(
        """select identifier, file, line from merged
        where identifier in (select unnest(?::varchar[])) order by all""",
        [list(problems)],
    ).fetchall()
    con.execute("drop table merged")
    return hierarchy, [
        Finding(kind, _SEVERITIES[kind], message, file, line)
        for term, file, line in places
        for kind, message in problems[term]
    ]
