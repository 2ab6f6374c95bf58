"""The dbt project for one command: a copy with only what the command needs, parsed once and then cached."""

import hashlib
import re
import shutil
from collections.abc import Sequence
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path
from typing import Any

import yaml

from corpusdx._base import replacing
from corpusdx._inputs import DUCKDB_ONLY
from corpusdx._base import ROOT
from corpusdx_ingest import InputError
from corpusdx_ingest._files import cache_folder
from corpusdx_ingest._files import scratch_folder

_KEPT_MANIFESTS = 8
_DUCKDB_ONLY_MACRO = """{% macro spark__NAME() %}
    {% do exceptions.raise_compiler_error("The macro NAME runs on DuckDB alone.") if varargs is defined %}
{% endmacro %}
"""


def assemble(folder: Path, own_models: Sequence[Path], *, tests: bool) -> None:
    """Parsing descriptions and tests takes as long as parsing the models, so they come only if needed."""

    def unneeded(_: str, names: list[str]) -> list[str]:
        described = [name for name in names if name.endswith(".yml") and name != "_sources.yml"]
        return [name for name in described if not tests or "unit_tests" in name]

    shutil.copytree(ROOT / "models", folder / "models", ignore=unneeded)
    for part in ("macros", "tests"):
        shutil.copytree(ROOT / "sql" / part, folder / "sql" / part)
    shutil.copy(ROOT / "dbt_project.yml", folder)
    for number, own in enumerate(own_models):
        if not own.is_dir():
            raise InputError(str(own), None, "no such folder of models.")
        shutil.copytree(own, folder / "models" / "custom" / str(number))


def adapt_to_spark(folder: Path) -> None:
    """The models stay as they are; what changes is where they are read from and written to."""
    for family in DUCKDB_ONLY:
        for layer in ("staging", "intermediate", "marts"):
            shutil.rmtree(folder / "models" / layer / family, ignore_errors=True)
    macros = folder / "sql" / "macros"
    # dbt wants a version of each dispatched macro, even of one that no model calls.
    text = "".join(path.read_text(encoding="utf-8") for path in macros.glob("dialect/*.sql"))
    defined = set(re.findall(r"macro (?:spark|default)__(\w+)", text))
    missing = sorted(set(re.findall(r"macro duckdb__(\w+)", text)) - defined)
    (macros / "duckdb_only.sql").write_text(
        "".join(_DUCKDB_ONLY_MACRO.replace("NAME", name) for name in missing)
    )
    shutil.copytree(ROOT / "sql" / "spark", macros / "spark")
    settings = yaml.safe_load((folder / "dbt_project.yml").read_bytes())
    settings["on-run-start"] = "{{ require_neutral_locale() }}"
    del settings["on-run-end"]
    (folder / "dbt_project.yml").write_text(yaml.safe_dump(settings))


def manifest_path(folder: Path) -> Path:
    """Where the parsed form of this very project is cached.

    dbt's own cache would not do: it starts again whenever the warehouse's path changes.
    """
    digest = hashlib.sha256(
        repr([version(name) for name in ("dbt-core", "dbt-adapters", "dbt-duckdb")]).encode()
    )
    for path in sorted(folder.rglob("*.*")):
        digest.update(path.relative_to(folder).as_posix().encode() + b"\0" + path.read_bytes())
    return cache_folder() / "dbt" / f"{digest.hexdigest()[:32]}.msgpack"


def is_parsed() -> bool:
    """Whether the cache holds the project without its tests."""
    with scratch_folder() as scratch:
        assemble(scratch / "project", (), tests=False)
        return manifest_path(scratch / "project").exists()


def load_manifest(path: Path) -> Any:
    """The cached manifest, or None if it is missing or damaged."""
    from dbt.contracts.graph.manifest import Manifest
    from dbt.parser.manifest import extended_mashumuro_decoder

    try:
        manifest = Manifest.from_msgpack(path.read_bytes(), decoder=extended_mashumuro_decoder)
    except (OSError, ValueError, LookupError, TypeError):
        return None
    manifest.build_flat_graph()
    return manifest


def save_manifest(target: Path, path: Path) -> None:
    """Keep what dbt parsed. A cache that cannot be written only costs time."""
    with suppress(OSError):
        with replacing(path) as draft:
            shutil.copyfile(target / "partial_parse.msgpack", draft)
        by_age = sorted(path.parent.glob("*.msgpack"), key=lambda cached: cached.stat().st_mtime)
        for outdated in by_age[:-_KEPT_MANIFESTS]:
            outdated.unlink()
