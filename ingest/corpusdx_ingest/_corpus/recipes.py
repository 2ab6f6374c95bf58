"""The catalogue: published corpora, each described by one YAML file in `recipes/`."""

from functools import cache
from pathlib import Path
from typing import Any

import yaml
from pydantic import BaseModel, ConfigDict

from corpusdx_ingest._corpus.options import Column, IdType, SplitBy

_FOLDER = Path(__file__).parent.parent / "recipes"


class Layout(BaseModel):
    """Where the files of one release are. A pattern matches the end of a path, in any letter case."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    files: dict[str, list[str]]
    """Patterns by split; under `all` where lists give the splits."""
    texts: list[str] = []
    split_ids: dict[str, str] = {}
    id_map: str | None = None


class Recipe(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    title: str
    document_type: str
    licence: str
    citation: str
    caveat: str | None = None
    downloads: list[str]
    layouts: list[Layout]
    """The first that matches any file is used."""
    documents: int
    split_documents: dict[str, int] = {}
    annotations: int
    """Those that the recipe's label rules keep, with repeats and the parts of composite mentions."""
    split_annotations: dict[str, int] = {}
    format: str
    reader: dict[str, Any] = {}
    split_by: SplitBy = "document_id"
    id_type: IdType | None = None
    id_map_columns: tuple[Column, ...] = ()
    label_by_folder: dict[str, str] = {}
    label_map: dict[str, str] = {}
    keep_labels: list[str] = []
    drop_labels: list[str] = []

    @property
    def splits(self) -> list[str]:
        return list(self.layouts[0].split_ids or self.layouts[0].files)


def recipe_names() -> list[str]:
    return sorted(path.stem for path in _FOLDER.glob("*.yml"))


@cache
def load_recipe(name: str) -> Recipe:
    return Recipe.model_validate(yaml.safe_load((_FOLDER / f"{name}.yml").read_text(encoding="utf-8")))
