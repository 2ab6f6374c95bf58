"""The compiled project: the one that is shipped, else one from the cache, else compiled now."""

import hashlib
import json
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from corpusdx._base import ROOT, SQL, replacing
from corpusdx._models.graph import OWN, Column, DataTest, Graph, Model
from corpusdx_ingest._base import log
from corpusdx_ingest._files import cache_folder, fingerprint

SHIPPED = SQL / "compiled"
_KEPT_IN_CACHE = 40


@cache
def project_hash() -> str:
    """The hash of all the files that dbt compiles."""
    digest = hashlib.sha256()
    folders = (ROOT / "models", SQL / "macros", SQL / "tests")
    paths = [ROOT / "dbt_project.yml", *(path for folder in folders for path in folder.rglob("*.*l"))]
    for name, path in sorted((path.as_posix(), path) for path in paths):
        digest.update(name[len(ROOT.as_posix()) :].encode() + path.read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()


def own_models_hash(folders: Iterable[Path]) -> str | None:
    return fingerprint(existing) if (existing := [path for path in folders if path.is_dir()]) else None


def write(graph: Graph, key: str, path: Path) -> None:
    """One model a line, so that a change of a model is a small change of the file."""
    lines: list[Any] = [[key, graph.code, graph.needs_dbt, graph.scan], graph.tests, *graph.models.values()]
    with replacing(path) as draft:
        draft.write_bytes(("[\n" + ",\n".join(map(json.dumps, lines)) + "\n]\n").encode())


def _read(path: Path, key: str) -> Graph | None:
    """None if the file is missing, damaged or of other models."""
    with suppress(OSError, ValueError, TypeError):
        (its_key, code, needs_dbt, scan), tests, *rows = json.loads(path.read_bytes())
        if its_key == key:
            models = (Model(*row) for row in rows)
            return Graph(
                code,
                {one.name: one._replace(columns=[Column(*c) for c in one.columns]) for one in models},
                [DataTest(*test) for test in tests],
                needs_dbt,
                scan,
            )
    return None


def _compile(part: str, key: str, own_models: Sequence[Path] = ()) -> Graph:
    cached = cache_folder() / "dbt" / f"{part}-{key}.json"
    if graph := _read(SHIPPED / f"{part}.json", key) or _read(cached, key):
        return graph
    from corpusdx._models.compiling import compile_project

    log.info("Compiling with dbt, which is needed once after the models have changed.")
    graph = compile_project(part, own_models)
    # A cache that cannot be written only costs time.
    with suppress(OSError):
        write(graph, key, cached)
        for old in sorted(cached.parent.iterdir(), key=lambda path: path.stat().st_mtime)[:-_KEPT_IN_CACHE]:
            old.unlink()
    return graph


@cache
def _ours(part: str) -> Graph:
    return _compile(part, project_hash())


def compiled_project(own_models: Sequence[Path] = (), *, tests: bool = False) -> Graph:
    """Our models, with those in the user's folders, and perhaps the data tests of both."""
    ours = _ours("models")
    own = _compile(OWN, fingerprint(own_models, project_hash()), own_models) if own_models else ours
    all_tests = _ours("tests").tests + own.tests if tests else []
    return Graph(ours.code, ours.models | own.models, all_tests, own.needs_dbt, ours.scan)


def write_shipped() -> None:
    for part in ("models", "tests"):
        write(_ours(part), project_hash(), SHIPPED / f"{part}.json")


def marts() -> dict[str, Model]:
    """The public tables."""
    return {name: model for name, model in _ours("models").models.items() if model.schema == "main"}
