"""Refuses an output that would replace an input, the project file or a warehouse."""

import json
import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import nullcontext, suppress
from functools import cache
from pathlib import Path

from corpusdx._base import StrPath
from corpusdx._inputs.parquet.state import remembered_folder
from corpusdx._project import project_path
from corpusdx._warehouse import Connection, get_setting, locate, reading
from corpusdx_ingest import CorpusdxError, InputError, Source
from corpusdx_ingest._files import is_remote, sha256, with_companions

_NEVER_READ = (".html", ".htm", ".svg", ".png", ".pdf", ".tex", ".md")
_TABLES = (".csv", ".json")

_Identity = tuple[int, int]
_Outputs = dict[_Identity, Path]
_Clashes = Iterator[tuple[Path, str]]
"""Outputs that must not be written, each with what the file there is."""


def _identity(path: StrPath) -> _Identity | None:
    """Return what every spelling of a path, and every link to its file, have in common."""
    try:
        status = os.stat(path)  # noqa: PTH116
    except (OSError, ValueError):
        return None
    return status.st_dev, status.st_ino


def _by_kind(paths: Iterable[Path], warehouse: Path) -> _Clashes:
    """Find outputs that are no files, or of a kind that no command writes: YAML and DuckDB."""
    own = {
        Path(f"{name}{ending}").resolve()
        for name in (warehouse, warehouse.resolve())
        for ending in ("", ".wal")
    }
    for path in paths:
        target = Path(os.path.realpath(path))
        if target in own or (path.exists() and _identity(path) == _identity(warehouse)):
            yield path, "the warehouse"
        elif path.exists() and not path.is_file():
            yield path, "not a file"
        elif target.name in ("corpusdx.yml", "corpusdx.yaml") or (
            path.exists() and target.suffix.lower() in (".yml", ".yaml")
        ):
            yield path, "a project file"
        elif path.exists() and os.access(path, os.R_OK):
            with path.open("rb") as stream:
                if stream.read(12)[8:] == b"DUCK":
                    yield path, "a warehouse or another DuckDB file"


def _loaded(con: Connection, outputs: _Outputs, warehouse: Path) -> _Clashes:
    """Find outputs that are loaded files: by path, or after a move or copy, by content or by name."""
    digest, home = cache(sha256), str(warehouse.resolve().parent)
    by_size: dict[int, list[Path]] = {}
    by_name: dict[str, list[Path]] = {}
    for path in outputs.values():
        by_size.setdefault(path.stat().st_size, []).append(path)
        by_name.setdefault(path.resolve().name, []).append(path)
    sql = "select distinct input_kind, file, bytes, sha256 from raw.input_files order by all"
    for kind, file, size, checksum in con.execute(sql).fetchall():
        # A relative path is from the folder where the ingest ran, which is usually one of these two.
        places = set(map(_identity, {file, os.path.join(home, file)})) - {None}  # noqa: PTH118
        *folders, name = file.replace("\\", "/").split("/")
        same = [outputs[identity] for identity in places if identity in outputs]
        # The members of an archive are recorded as if it were a folder.
        same += [path for folder in folders if "." in folder for path in by_name.get(folder, ())]
        same += [
            path
            for path in by_name.get(name, ())
            if folders[-1:] == [path.resolve().parent.name] or not (places or folders)
        ]
        same += [
            path
            for path in (by_size.get(size, ()) if size else ())
            if (not places or path.resolve().name == name) and digest(path) == checksum
        ]
        yield from ((path, f"an input: the warehouse loaded it as the {kind} file {file}") for path in same)
    if (shards := remembered_folder(con)) and not is_remote(shards):
        for path in outputs.values():
            if any(
                path.resolve().is_relative_to((shards / part).resolve()) for part in ("corpora", "builds")
            ):
                yield path, "one of the warehouse's Parquet files"


def _would_be_read(path: Path, *, as_corpus: bool) -> bool:
    """Whether a file in a folder of inputs counts as one. Earlier reports and exports there do not."""
    from corpusdx_ingest._formats import detect, looks_broken

    suffix = path.resolve().suffix.lower()
    if as_corpus and suffix in _TABLES:
        source = Source(path, str(path))
        is_export = "document_key" in source.head()[:1000]
        return not is_export and (detect(source) is not None or looks_broken(source))
    return suffix not in _NEVER_READ


def _named(inputs: Iterable[StrPath], outputs: _Outputs, what: str, *, as_corpus: bool) -> _Clashes:
    """Find outputs among these files, patterns and folders."""
    for given in inputs:
        # A path that matches nothing is for the command that reads it to report.
        with suppress(InputError):
            for root in with_companions([given]):
                if (identity := _identity(root)) in outputs:
                    yield outputs[identity], what
                readable = {k: v for k, v in outputs.items() if v.resolve().suffix not in _NEVER_READ}
                for file in root.rglob("*") if readable and root.is_dir() else ():
                    identity = _identity(file)
                    if identity in readable and _would_be_read(readable[identity], as_corpus=as_corpus):
                        yield readable[identity], what


def _paths_in(value: object) -> Iterator[Path]:
    if isinstance(value, Path):
        yield value
    elif isinstance(value, dict | list | tuple):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _paths_in(item)


def _project_files(con: Connection | None, project: StrPath | None, warehouse: Path) -> set[Path]:
    """Return the project files in play: the one given, the one last built, and those here and beside it."""
    home = warehouse.resolve().parent
    files = [project_path(project), project_path(None), project_path(home)]
    if con and (built := get_setting(con, "project_file")):
        files.append(home / json.loads(built)[0])
    return {file.resolve() for file in files if file and file.is_file()}


def _of_project(file: Path, outputs: _Outputs) -> _Clashes:
    from corpusdx._project import load_project

    if (identity := _identity(file)) in outputs:
        yield outputs[identity], "the project file"
    # A project file with a mistake must not stop a command that does not need it.
    with suppress(CorpusdxError):
        for section, value in (project.model_dump() if (project := load_project(file)) else {}).items():
            what = f"an input: {file.name} names it under `{section}`"
            yield from _named(_paths_in(value), outputs, what, as_corpus=section == "corpora")


def _clashes(
    paths: Sequence[Path],
    warehouse: Path,
    con: Connection | None,
    inputs: Iterable[StrPath],
    project: StrPath | None,
) -> _Clashes:
    yield from _by_kind(paths, warehouse)
    if not (outputs := {identity: path for path in paths if (identity := _identity(path))}):
        return
    yield from _named(inputs, outputs, "an input of this command", as_corpus=True)
    with reading(warehouse) if con is None and warehouse.exists() else nullcontext(con) as opened:
        loaded = list(_loaded(opened, outputs, warehouse)) if opened else []
        files = _project_files(opened, project, warehouse)
    yield from loaded
    for file in sorted(files):
        yield from _of_project(file, outputs)


def refuse_to_overwrite(
    outputs: Iterable[StrPath],
    warehouse: StrPath | None,
    con: Connection | None = None,
    *,
    inputs: Iterable[StrPath] = (),
    project: StrPath | None = None,
) -> None:
    """Raise an error if any of `outputs` may not be written. Call it with all of them before writing one.

    `con` is the warehouse's connection, if the caller has it open. `inputs` are the files, folders and
    patterns that the command itself reads, and `project` is its `--project`.
    """
    paths = [Path(output).expanduser() for output in outputs]
    for path, what in _clashes(paths, locate(warehouse), con, inputs, project):
        raise CorpusdxError(f"{path} is {what}. Nothing was written. Name another file or folder to write.")
