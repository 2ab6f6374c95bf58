"""Writing a release into the raw tables. Callers hold a transaction."""

import hashlib
import re

import duckdb
import pyarrow as pa

from corpusdx_ingest._base import CorpusdxError, Finding, InputError, nearest
from corpusdx_ingest._files import sha256
from corpusdx_ingest._ids import canonical_prefix
from corpusdx_ingest._raw_rows import forget_input, insert, record_input
from corpusdx_ingest._terminology import store_mesh, store_ontology
from corpusdx_ingest._terminology.branches import Anchors, set_anchors
from corpusdx_ingest._terminology.formats import Release

INPUT_KIND = "terminology"
_TABLES = (
    "terminologies",
    "concepts",
    "tree_numbers",
    "concept_parents",
    "concept_synonyms",
    "concept_redirects",
    "concept_branches",
    "concept_depths",
    "branches",
    "terminology_depths",
)


def remove(con: duckdb.DuckDBPyConnection, name: str) -> None:
    for table in _TABLES:
        con.execute(f"delete from raw.{table} where terminology = ?", [name])
    forget_input(con, INPUT_KIND, name)


def _served_prefix(
    con: duckdb.DuckDBPyConnection, name: str, asked: str | None, findings: list[Finding]
) -> str:
    """The prefix asked for, else the first word of the name if terms have it, else that of most terms."""
    counts: dict[str, int] = dict(
        con.execute(
            """select split_part(identifier, ':', 1), count(*) from terms group by all order by 2 desc, 1"""
        ).fetchall()
    )
    if asked and asked not in counts:
        raise CorpusdxError(f"No term of {name} has the prefix {asked}. {nearest(asked, counts)}")
    named = canonical_prefix(re.split("[^A-Za-z]", name)[0])
    if asked or named in counts:
        return asked or named
    commonest = next(iter(counts))
    if counts[commonest] < 0.8 * sum(counts.values()):
        shares = ", ".join(f"{prefix} {count:,}" for prefix, count in list(counts.items())[:5])
        message = (
            f"Its terms have several prefixes ({shares}). It serves {commonest}; --prefix names another."
        )
        findings.append(Finding("mixed_prefixes", "warning", message))
    return commonest


def _repeats(con: duckdb.DuckDBPyConnection, release: Release, prefix: str) -> list[Finding]:
    """Warn of a term that one ontology file defines twice. Refuse one repeated in MeSH, or in two files."""
    rows = con.execute(
        """with repeated as (select identifier from terms group by all having count(*) > 1)
        select identifier, list((file_order, line, name) order by file_order, line)
        from terms semi join repeated using (identifier)
        where starts_with(identifier, ? || ':') group by all order by identifier""",
        [prefix],
    ).fetchall()
    findings = []
    for identifier, records in rows:
        named = [
            (release.files[order][0].name, line) for order, line, name in records if name or release.is_mesh
        ]
        if len(named) < 2:
            continue
        (first_file, first_line), (file, line) = named[0], named[-1]
        message = f"{identifier} is defined in {first_file}, line {first_line}, too."
        if release.is_mesh or file != first_file:
            raise InputError(file, line, f"{message} Load one release, in one format, under each name.")
        findings.append(Finding("repeated_term", "warning", f"{message} The two were merged.", file, line))
    return findings


def _undefined_parents(con: duckdb.DuckDBPyConnection, name: str) -> list[Finding]:
    rows = con.execute(
        """select source_parent, count(*), min((edges.identifier, child.file, child.line)),
            bool_or(target.is_obsolete)
        from raw.concept_parents as edges
        join raw.concepts as child using (terminology, identifier)
        left join raw.concepts as target on target.terminology = $1 and target.identifier = source_parent
        where edges.terminology = $1 and parent is null group by all order by source_parent""",
        [name],
    ).fetchall()
    return [
        Finding(
            "obsolete_parent" if is_obsolete else "undefined_parent",
            "warning",
            f"{parent}, a parent of {child}{f' and {children - 1:,} more' if children > 1 else ''}, "
            f"is {'obsolete' if is_obsolete else 'not defined'}, so it is left out of the hierarchy.",
            file,
            line,
        )
        for parent, children, (child, file, line), is_obsolete in rows
    ]


def _sum_depths(con: duckdb.DuckDBPyConnection, name: str, prefix: str) -> None:
    """Store how many of the terminology's concepts lie at each depth, leaving out imported terms."""
    con.execute(
        """insert into raw.terminology_depths
        with by_categories as (
            select categories, depths.depth, sum(weight) as weight
            from raw.concept_depths as depths join raw.concepts using (terminology, identifier)
            where terminology = $1 and starts_with(identifier, $2 || ':') group by all
        ),
        spread as (
            select unnest(list_append(string_split(categories, ''), null)) as category, depth, weight
            from by_categories
        )
        select $1, category, depth, sum(weight) from spread group by category, depth""",
        [name, prefix],
    )


def store(
    con: duckdb.DuckDBPyConnection,
    name: str,
    release: Release,
    prefix: str | None,
    anchors: Anchors | None,
    fingerprint: str,
) -> list[Finding]:
    """Replace the terminology of that name, and return its findings."""
    remove(con, name)
    con.register("terms", release.terms)
    names = [source.name for source, _ in release.files]
    con.register("term_files", pa.table({"file_order": range(len(names)), "file": names}))
    findings = list(release.findings)
    served = _served_prefix(con, name, prefix, findings)
    findings += _repeats(con, release, served)
    hierarchy, problems = (
        (None, store_mesh.store(con, name)) if release.is_mesh else store_ontology.store(con, name, served)
    )
    findings += [*problems, *_undefined_parents(con, name)]
    con.execute(
        """insert into raw.concept_synonyms
        select $1, identifier, synonym
        from (select identifier, name, unnest(synonyms) as synonym from terms)
        where synonym != '' and synonym is distinct from name""",
        [name],
    )
    con.unregister("terms")
    con.unregister("term_files")
    _sum_depths(con, name, served)

    counts = con.execute(
        """select * from
        (select count(*), count(*) filter (is_obsolete) from raw.concepts where terminology = $1),
        (
            select count(distinct identifier) filter (status = 'alternative'),
                count(distinct identifier) filter (status = 'cross_reference')
            from raw.concept_redirects where terminology = $1
        )""",
        [name],
    ).fetchall()[0]
    kind, anchor_source = ("mesh", "tree") if release.is_mesh else ("ontology", None)
    version = release.version or f"sha256:{_checksum(release)[:12]}"
    insert(
        con, "terminologies", [(name, kind, served, version, release.released, *counts, anchor_source, None)]
    )
    set_anchors(con, name, anchors, hierarchy)
    record_input(con, INPUT_KIND, name, fingerprint, release.files, findings)
    return findings


def _checksum(release: Release) -> str:
    """The SHA-256 of the one file, or of the files' sums."""
    sums = sorted(sha256(source.path) for source, _ in release.files)
    return sums[0] if len(sums) == 1 else hashlib.sha256("".join(sums).encode()).hexdigest()
