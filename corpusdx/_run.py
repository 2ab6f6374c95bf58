"""The whole job in one go."""

import glob
import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from corpusdx._base import EXAMPLES, StrPath, listed_paths
from corpusdx._build import build_project, is_up_to_date, store_settings
from corpusdx._inputs import (
    corpora as _corpora,
    has_settings_of,
    metadata,
    parquet_folder,
    refuse_to_overwrite,
    store_project,
    terminologies,
)
from corpusdx._project import Project, load_project
from corpusdx._query import query
from corpusdx._warehouse import locate, reading, writing
from corpusdx_ingest import CorpusdxError
from corpusdx_ingest._base import log, workers
from corpusdx_ingest._files import with_companions

SAMPLE_WAREHOUSE = "sample.duckdb"

_SUMMARY = """
select * from corpus_summary
where scope = 'all' and bundle in (select bundle from bundles where kind in ('corpus', 'declared'))
order by bundle
"""


class NothingToReadError(CorpusdxError):
    """There are no arguments, no project file and no warehouse."""


def _ingest_project(project: Project, parquet: StrPath | None, warehouse: StrPath | None) -> None:
    if not (project.corpora or project.terminologies or locate(warehouse).exists()):
        raise CorpusdxError("The project file names no corpus. Add one under `corpora`.")
    _corpora.ingest_from_project(project, warehouse, parquet_folder(parquet, warehouse))
    for area in (terminologies, metadata):
        area.ingest_from_project(project, warehouse)
    if project.systems:
        from corpusdx._decide import store_system

        with reading(warehouse) as con:
            is_stored = has_settings_of(con, project, warehouse)
        # A run may be on a bundle that the project declares.
        if not is_stored:
            with writing(warehouse) as con:
                store_project(con, project, warehouse)
        for name, entries in project.systems.items():
            for entry in entries:
                store_system(name, entry, warehouse)


def ingest(
    *, parquet: StrPath | None = None, project: StrPath | None = None, warehouse: StrPath | None = None
) -> None:
    """Load all that the project file names. Unchanged inputs are not read again.

    With `parquet`, the corpora are kept as shards in that folder, which the warehouse then remembers.
    """
    loaded = load_project(project)
    if loaded is None:
        raise CorpusdxError(
            "There is no corpusdx.yml here. Write one with `corpusdx init`, name one with --project, "
            "or load files with `corpusdx ingest corpus NAME PATH`."
        )
    _ingest_project(loaded, parquet, warehouse)
    with reading(warehouse) as con:
        is_stored = has_settings_of(con, loaded, warehouse)
    # Stored now, so that a bare `dbt build` follows the project too.
    if not is_stored:
        with writing(warehouse) as con:
            store_settings(con, loaded, None, warehouse)


def _name_for(path: Path) -> str:
    path = Path(os.path.abspath(path.expanduser()))  # noqa: PTH100
    while not path.exists() and glob.has_magic(str(path)):
        path = path.parent
    return path.name if path.is_dir() else re.sub(r"(?i)(?<=.)(\.[a-z]\w{0,9})+$", "", path.name)


def _named(argument: StrPath) -> tuple[str, Path | None]:
    """The corpus's name and its path; no path for a corpus of the catalogue."""
    if isinstance(argument, str) and not Path(argument).expanduser().exists():
        if _corpora.is_recipe(argument):
            return argument, None
        name, equals, path = argument.partition("=")
        if equals and name and "/" not in name:
            return name, Path(path)
    return _name_for(Path(argument)), Path(argument)


def _ingest_arguments(arguments: list[StrPath], warehouse: StrPath | None) -> None:
    named = [_named(argument) for argument in arguments]
    names = [name for name, _ in named]
    if twice := sorted({name for name in names if names.count(name) > 1}):
        raise CorpusdxError(f"Two arguments would both be the corpus {twice[0]!r}. Name each, as NAME=PATH.")
    for _, path in named:
        # A mistyped last argument must not be found only after the others were loaded.
        with_companions([path] if path else [])
    if sum(path is not None and path.is_file() for _, path in named) > 1:
        log.info(
            "Each argument is a corpus of its own. For the splits of one corpus, give their folder, "
            "or use `corpusdx ingest corpus NAME SPLIT=PATH...`."
        )
    with workers.kept():
        for name, path in named:
            _corpora.ingest_corpus(name, [path] if path else (), warehouse=warehouse)


def run(
    corpora: StrPath | Iterable[StrPath] = (),
    *,
    sample: bool = False,
    convention: str | None = None,
    out: StrPath = "report.html",
    project: StrPath | None = None,
    warehouse: StrPath | None = None,
) -> list[dict[str, Any]]:
    """Ingest, build and report. Returns the `corpus_summary` row of each corpus and declared bundle.

    Each of `corpora` is a name of the catalogue, a path, or `NAME=PATH`; with none, the project's are read.
    `sample` reads the invented sample instead, by default into `sample.duckdb`.
    dbt's data tests are left out, and so is all work whose inputs are unchanged.
    """
    from corpusdx._publish import report

    arguments = listed_paths(corpora)
    if sample:
        if arguments or project:
            raise CorpusdxError("--sample reads only the sample. Leave out the other corpora and --project.")
        project = EXAMPLES / "sample"
        warehouse = warehouse or os.environ.get("CORPUSDX_WAREHOUSE") or SAMPLE_WAREHOUSE
        log.info("Reading the invented sample into %s.", warehouse)

    loaded = load_project(project)
    if not (arguments or loaded or locate(warehouse).exists()):
        raise NothingToReadError(
            "There is nothing to read. Try the invented sample with `corpusdx run --sample`, or give your "
            "own files (`corpusdx run PATH`) or a name from `corpusdx catalogue`."
        )

    paths = [path for _, path in map(_named, arguments) if path]
    refuse_to_overwrite([out], warehouse, inputs=paths, project=project)
    if arguments:
        _ingest_arguments(arguments, warehouse)
    elif loaded:
        _ingest_project(loaded, None, warehouse)
    if is_up_to_date(loaded, convention, warehouse):
        log.info("The marts are up to date.")
    else:
        build_project(loaded, (), convention, False, warehouse)
    report(out, warehouse=warehouse)
    return query(_SUMMARY, warehouse=warehouse)
