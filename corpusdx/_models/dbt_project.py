"""The dbt project for one command: a copy of ours, with the user's own models."""

import shutil
from collections.abc import Sequence
from pathlib import Path

import yaml

from corpusdx._base import ROOT
from corpusdx._models.graph import SCAN
from corpusdx_ingest import InputError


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
    for name in SCAN:
        (folder / "analyses" / f"{name}.sql").write_text(f"{{{{ {name}() }}}}")
    for number, own in enumerate(own_models):
        if not own.is_dir():
            raise InputError(str(own), None, "no such folder of models.")
        shutil.copytree(own, folder / "models" / "custom" / str(number))


def adapt_to_spark(folder: Path) -> None:
    """The models stay as they are; what changes is where they are read from and written to."""
    shutil.copytree(ROOT / "sql" / "spark", folder / "sql" / "macros" / "spark")
    settings = yaml.safe_load((folder / "dbt_project.yml").read_bytes())
    settings["on-run-start"] = "{{ require_neutral_locale() }}"
    del settings["on-run-end"]
    (folder / "dbt_project.yml").write_text(yaml.safe_dump(settings))


def keep_only_the_scan(folder: Path) -> None:
    shutil.rmtree(folder / "models")
    (folder / "analyses" / "code.sql").write_text("{{ require_neutral_locale() }}")
