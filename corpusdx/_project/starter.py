"""Starting a project."""

import json
import os
import shutil
from pathlib import Path
from typing import Any

from corpusdx._base import EXAMPLES, StrPath
from corpusdx._project.model import Project
from corpusdx_ingest import CorpusdxError

_STARTER = Path(__file__).with_name("starter.yml")


def _allow_blank(shape: Any) -> None:
    """In the project file, a section with nothing after its colon is as good as absent."""
    if isinstance(shape, dict) and shape.get("type") == "object":
        shape["type"] = ["object", "null"]
    if isinstance(shape, dict | list):
        for part in shape.values() if isinstance(shape, dict) else shape:
            _allow_blank(part)


def json_schema() -> str:
    schema = {"$schema": "https://json-schema.org/draft/2020-12/schema", **Project.model_json_schema()}
    _allow_blank(schema)
    return json.dumps(schema, indent=2) + "\n"


def init(folder: StrPath = ".", *, sample: bool = False) -> Path:
    """Write a starter `corpusdx.yml` and its JSON Schema into `folder`, and return the project file.

    `sample` writes the invented sample project, with its files, instead. No file of yours is overwritten.
    """
    folder, project = Path(folder), Path(folder, "corpusdx.yml")
    copies = {project: _STARTER}
    if sample:
        source = EXAMPLES / "sample"
        copies = {folder / path.relative_to(source): path for path in source.rglob("*") if path.is_file()}
    schema = folder / "corpusdx.schema.json"
    # The schema of another version of corpusdx is ours to replace.
    is_ours = schema.is_file() and b"A corpusdx project." in schema.read_bytes()
    if taken := sorted(filter(os.path.lexists, copies if is_ours else [*copies, schema])):
        raise CorpusdxError(f"{taken[0]} is already there. Move it away, or name another folder.")
    for target, original in copies.items():
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(original, target)
    schema.write_text(json_schema(), encoding="utf-8")
    return project
