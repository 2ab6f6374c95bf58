"""Loading terminologies."""

import gc
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from corpusdx._base import StrPath, __version__, listed_paths
from corpusdx._project import Project, TerminologyEntry, load_project
from corpusdx._warehouse import Connection, Rows, locate, reading, store_rows, writing
from corpusdx_ingest import CorpusdxError
from corpusdx_ingest._base import Finding, log
from corpusdx_ingest._corpus import check_name
from corpusdx_ingest._files import find_files, fingerprint
from corpusdx_ingest._ids import canonical_prefix
from corpusdx_ingest._raw_rows import is_unchanged
from corpusdx_ingest._terminology import branches

DEFAULT_CATEGORIES = {"disease": "C", "chemical": "D", "anatomy": "A", "cell": "A", "species": "B"}


def ingest_terminology(
    name: str,
    paths: StrPath | Sequence[StrPath] = (),
    *,
    year: int | None = None,
    prefix: str | None = None,
    refresh: bool = False,
    project: StrPath | None = None,
    warehouse: StrPath | None = None,
) -> None:
    """Load a terminology, in place of any of that name. Unchanged files are not read again.

    Without `paths`, the project file's are used; else `mesh`, `mondo`, `chebi` and `cl` are downloaded.
    `year` downloads that year's MeSH, under any name; `refresh` downloads again what the cache holds.
    `prefix` is that of the identifiers that the terminology serves.
    """
    settings = load_project(project)
    entry = _entry(settings, name)
    given = listed_paths(paths)
    if not given and year is None:
        given, year = list(entry.paths), entry.year
    _ingest(name, given, year, prefix or entry.prefix, refresh, settings, warehouse)


def ingest_from_project(project: Project, warehouse: StrPath | None) -> None:
    """Load what the project names, passing over what is unchanged."""
    loaded: list[str] = []
    if project.terminologies and locate(warehouse).exists():
        with reading(warehouse) as con:
            loaded = _loaded(con)
    for name, entry in project.terminologies.items():
        if entry.paths or entry.year is not None or name not in loaded:
            _ingest(name, entry.paths, entry.year, entry.prefix, False, project, warehouse)


def with_other_anchors(con: Connection, project: Project) -> list[str]:
    """The loaded terminologies whose branches were made from other anchors than the project gives."""
    return [
        name for name in _loaded(con) if not branches.has_anchors(con, name, _entry(project, name).anchors)
    ]


def store_anchors(con: Connection, project: Project) -> None:
    for name in with_other_anchors(con, project):
        branches.set_anchors(con, name, _entry(project, name).anchors)


def _fingerprint(paths: Sequence[StrPath], prefix: str | None) -> str:
    return fingerprint(paths, canonical_prefix(prefix) if prefix else None, __version__)


def local_fingerprint(entry: TerminologyEntry) -> str | None:
    """What loading would store now. None for a download, which only its cache can tell."""
    return _fingerprint(entry.paths, entry.prefix) if entry.paths else None


def _entry(project: Project | None, name: str) -> TerminologyEntry:
    return (project.terminologies if project else {}).get(name) or TerminologyEntry()


def _loaded(con: Connection) -> list[str]:
    return [
        name for (name,) in con.execute("select terminology from raw.terminologies order by 1").fetchall()
    ]


def category_rows(project: Project) -> Rows:
    own = {name: scope.mesh_category for name, scope in project.scopes.items() if scope.mesh_category}
    return {"scope_categories": set((DEFAULT_CATEGORIES | own).items())}


def _ingest(
    name: str,
    paths: Sequence[StrPath],
    year: int | None,
    prefix: str | None,
    refresh: bool,
    project: Project | None,
    warehouse: StrPath | None,
) -> None:
    from corpusdx_ingest._terminology import formats, store

    check_name("terminology", name)
    if paths and (year is not None or refresh):
        raise CorpusdxError(f"A year and a refresh are for a download, but {name} is given by its files.")
    if not paths:
        from corpusdx_ingest._terminology import fetch

        paths = fetch(name, year, refresh=refresh)
    stamp, anchors = _fingerprint(paths, prefix), _entry(project, name).anchors

    if locate(warehouse).exists():
        with reading(warehouse) as con:
            is_loaded = is_unchanged(con, store.INPUT_KIND, name, stamp)
            is_done = is_loaded and (project is None or branches.has_anchors(con, name, anchors))
        if is_done:
            log.info("%s: unchanged.", name)
            return
        if is_loaded:
            with writing(warehouse) as con:
                branches.set_anchors(con, name, anchors)
            log.info("%s: the anchors have changed.", name)
            return

    with find_files(paths) as found, _collector_paused():
        release = formats.read(found)
        with writing(warehouse) as con:
            findings = store.store(con, name, release, prefix and canonical_prefix(prefix), anchors, stamp)
            if project or not con.execute("from raw.scope_categories").fetchall():
                store_rows(con, category_rows(project or Project()))
            summary = _summary(con, name)
    log.info("%s", summary)
    _log_findings(name, findings)


@contextmanager
def _collector_paused() -> Iterator[None]:
    """A hierarchy is half a million lists, which the garbage collector would scan again and again."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def _summary(con: Connection, name: str) -> str:
    release, prefix, concepts, obsolete, branches = con.execute(
        """select release, prefix, concepts, obsolete_concepts,
            (select count(*) from raw.branches where terminology = $1)
        from raw.terminologies where terminology = $1""",
        [name],
    ).fetchall()[0]
    return (
        f"{name}: release {release}, {concepts:,} concepts ({obsolete:,} obsolete) in {branches:,} "
        f"branch{'' if branches == 1 else 'es'}, for identifiers with the prefix {prefix}."
    )


def _log_findings(name: str, findings: list[Finding]) -> None:
    """The first of each kind; the table `findings` has them all."""
    first = {finding.kind: finding for finding in reversed(findings)}
    for kind, count in Counter(finding.kind for finding in findings).items():
        _, _, message, file, line, _ = first[kind]
        place = f"{file}, line {line}" if line else file or name
        more = f" ({count - 1:,} more of the kind {kind} are in the table findings.)" if count > 1 else ""
        log.warning("%s: %s%s", place, message, more)
