"""The `corpora` section of the project file."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, ValidationInfo, field_validator, model_validator

from corpusdx._project.base import ONE_OR_MORE, Encoding, ProjectPath, ProjectPaths, Section
from corpusdx_ingest import CorpusdxError
from corpusdx_ingest._base import nearest
from corpusdx_ingest._corpus import Column, IdType, SplitBy, check_name, recipe_names
from corpusdx_ingest._formats import ReaderOptions


def _with_split(given: Any, folder: Path) -> tuple[Any, Any]:
    """`SPLIT=PATH`, unless a file has that very name."""
    if isinstance(given, str):
        split, mark, path = given.partition("=")
        if split and mark and not {"/", os.sep} & set(split) and not os.path.lexists(folder / given):
            return split, path
    return None, given


def _split_paths(value: Any, info: ValidationInfo) -> list[tuple[str | None, Path]]:
    folder: Path = (info.context or {}).get("folder", Path())
    pairs: list[tuple[Any, Any]] = []
    if isinstance(value, Mapping):
        for split, paths in value.items():
            many = isinstance(paths, Iterable) and not isinstance(paths, str | Mapping)
            pairs += [(str(split), path) for path in (list(paths) if many else [paths]) or [None]]
    else:
        many = isinstance(value, Iterable) and not isinstance(value, str)
        pairs = [_with_split(given, folder) for given in (value if many else [value])]
    for split, path in pairs:
        if not isinstance(path, str | os.PathLike) or not path:
            raise ValueError(f"expected a path{f' for the split {split!r}' if split else ''}, not {path!r}")
        if split is not None:
            try:
                check_name("split", split)
            except CorpusdxError as error:
                raise ValueError(str(error)) from None
    return [(split, folder / Path(path).expanduser()) for split, path in pairs]


_Label = Annotated[str, Field(min_length=1)]
_Labels = Annotated[list[_Label], ONE_OR_MORE]
_SplitPaths = Annotated[
    list[tuple[str | None, Path]],
    BeforeValidator(_split_paths, json_schema_input_type=str | list[str] | dict[str, str | list[str]]),
]


class CorpusEntry(Section):
    """One corpus: your own files (`paths`), or else a recipe of the catalogue."""

    paths: _SplitPaths = Field(default_factory=list)
    """Files, folders, patterns or archives: one, a list of `[SPLIT=]PATH`, or a mapping of split to paths."""
    recipe: str | None = None
    """The corpus of the catalogue. By default, the one with this entry's name."""
    from_path: ProjectPaths = Field(default_factory=list, alias="from")
    """A local copy for the recipe to read, in the place of a download."""
    format: str | None = None
    """Read only the files of this format. By default each file's format is detected."""
    encoding: Encoding | None = None
    """The encoding of the text files, such as `iso-8859-7`. By default UTF-8, else Windows-1252."""
    reader: ReaderOptions = ReaderOptions()
    """Options for the reader, over those of the recipe."""
    texts: ProjectPaths = Field(default_factory=list)
    """More folders in which to look for the texts of standoff files."""
    label_by_folder: dict[str, _Label] = Field(default_factory=dict)
    """Folder names, each with the label for all annotations under it."""
    label_map: dict[_Label, _Label] = Field(default_factory=dict)
    """Labels to rename, each with its new name."""
    keep_labels: _Labels = Field(default_factory=list)
    """Count only annotations with these labels, named as before `label_map`."""
    drop_labels: _Labels = Field(default_factory=list)
    """Do not count annotations with these labels, named as before `label_map`."""
    split_ids: _SplitPaths = Field(default_factory=list)
    """Splits, each with the file that lists the ids of its documents."""
    splits: ProjectPath | None = None
    """A CSV file with the columns `split` and `document_id`, such as `corpusdx resplit` writes."""
    split_by: SplitBy | None = None
    """What the ids of `split_ids` or `splits` are. By default, document ids."""
    id_type: IdType | None = None
    """What a bare number at the start of a document id is."""
    id_map: ProjectPath | None = None
    """A table that gives documents their `pmid`, `pmcid`, `doi` or `alias`."""
    id_map_columns: list[Column] = Field(default_factory=list)
    """The columns of an `id_map` that has no header."""
    title: str | None = None
    """The corpus's name in print."""
    document_type: str | None = None
    """What a document is, such as `abstracts`."""
    licence: str | None = None
    """The licence to show."""
    citation: str | None = None
    """The citation to show."""
    caveat: str | None = None
    """What a reader of the figures should know."""

    @field_validator("recipe")
    @classmethod
    def _is_in_catalogue(cls, recipe: str | None) -> str | None:
        if recipe is not None and recipe not in recipe_names():
            raise ValueError(f"the catalogue has no {recipe!r}. {nearest(recipe, recipe_names())}")
        return recipe

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        if self.paths and (self.recipe or self.from_path):
            raise ValueError("give either paths, for your own files, or a recipe and where to read it from")
        if not self.paths and (self.format or self.texts):
            raise ValueError("format and texts go with the paths of your own files; a recipe picks its own")
        if self.splits and self.split_ids:
            raise ValueError("give the splits either as a table or as lists of ids, not both")
        if self.split_by and not (self.splits or self.split_ids):
            raise ValueError("split_by says what the ids of a table or of lists are, but none is given")
        if self.id_map_columns and not self.id_map:
            raise ValueError("id_map_columns needs an id_map")
        if unnamed := [path for split, path in self.split_ids if split is None]:
            raise ValueError(f"a list of ids needs its split, as in train={unnamed[0].name}")
        return self
