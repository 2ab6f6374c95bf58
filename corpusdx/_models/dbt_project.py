"""The dbt project for one command: a copy of ours, with the user's own models."""

import re
import shutil
from collections.abc import Sequence
from pathlib import Path

import yaml

from corpusdx._base import ROOT
from corpusdx._models.graph import DUCKDB_ONLY
from corpusdx_ingest import InputError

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
    (folder / "analyses").mkdir()
    (folder / "analyses" / "code.sql").write_text("{{ code_hash() if execute }}")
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
