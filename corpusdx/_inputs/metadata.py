"""Loading article metadata."""

from collections.abc import Iterable, Mapping

from corpusdx._base import StrPath, listed_paths
from corpusdx._project import Project
from corpusdx._warehouse import Connection, locate, reading, writing
from corpusdx_ingest import CorpusdxError
from corpusdx_ingest._base import log
from corpusdx_ingest._files import fingerprint
from corpusdx_ingest._metadata import store

# A fingerprint starts with who asked for the input, so that a project removes only its own.
BY_COMMAND, BY_PROJECT = "command:", "project:"


def ingest_metadata(
    paths: StrPath | Iterable[StrPath] = (),
    *,
    fetch: bool = False,
    replace: bool = False,
    encoding: str | None = None,
    warehouse: StrPath | None = None,
) -> None:
    """Add the years, journals and MeSH headings of articles to the warehouse.

    `paths` are files, folders, archives or patterns. `fetch` then asks NCBI for what is still missing.
    `replace` first forgets the files loaded before (given `paths`) and what was fetched (given `fetch`).
    """
    given = listed_paths(paths)
    if not given and not fetch:
        raise CorpusdxError("Name files of metadata, or give --fetch to ask NCBI for it.")
    if given:
        _load(given, encoding, BY_COMMAND, (BY_COMMAND, BY_PROJECT) if replace else (), warehouse)
    if fetch:
        _fetch(warehouse, replace=replace)


def ingest_from_project(project: Project, warehouse: StrPath | None) -> None:
    """Load what the project names, passing over what is unchanged, and forget what it no longer names."""
    _load(project.metadata.paths, project.metadata.encoding, BY_PROJECT, (BY_PROJECT,), warehouse)
    if project.metadata.fetch:
        _fetch(warehouse, replace=False)


def stored_inputs(con: Connection) -> dict[str, str]:
    sql = "select input_name, fingerprint from raw.inputs where input_kind = ?"
    return dict(con.execute(sql, [store.KIND]).fetchall())


def wanted_inputs(
    paths: Iterable[StrPath], encoding: str | None, stored: Mapping[str, str]
) -> dict[str, tuple[StrPath, str]]:
    """Each path and its fingerprint, by input name. A copy of a stored input takes that one's name."""
    from corpusdx_ingest._metadata import input_name

    found = {input_name(path): (path, fingerprint([path], encoding)) for path in paths}
    copies = {mark.partition(":")[2]: name for name, mark in stored.items() if name not in found}
    return {name if name in stored else copies.pop(one[1], name): one for name, one in found.items()}


def _load(
    paths: Iterable[StrPath],
    encoding: str | None,
    owner: str,
    forgets: tuple[str, ...],
    warehouse: StrPath | None,
) -> None:
    stored: dict[str, str] = {}
    if locate(warehouse).exists():
        with reading(warehouse) as con:
            stored = stored_inputs(con)
    wanted = wanted_inputs(paths, encoding, stored)
    gone = [name for name, mark in stored.items() if name not in wanted and mark.startswith(forgets)]
    changed = []
    for name, (path, mark) in wanted.items():
        if stored.get(name) in (owner + mark, BY_PROJECT + mark):
            log.info("%s: unchanged", path)
        else:
            changed.append((path, owner + mark))
            gone.append(name)
    if gone or changed:
        from corpusdx_ingest._metadata import load

        with writing(warehouse) as con:
            for name in gone:
                store.forget(con, name)
            for path, mark in changed:
                load.load(con, path, mark, encoding)


def _fetch(warehouse: StrPath | None, *, replace: bool) -> None:
    from corpusdx_ingest._metadata import fetch_missing

    fetch_missing(lambda: reading(warehouse), lambda: writing(warehouse), replace=replace)
