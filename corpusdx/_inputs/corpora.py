"""Loading corpora, and the catalogue of those that load by name."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, Literal

from pydantic import ValidationError

from corpusdx._base import StrPath
from corpusdx._inputs.corpus_loader import Corpus, Parquet
from corpusdx._inputs.frames import Frame, as_files
from corpusdx._inputs.parquet.attach import attach, refuse_own_corpora
from corpusdx._project import CorpusEntry, Project, describe_error
from corpusdx._warehouse import Connection, reading
from corpusdx_ingest import CorpusdxError
from corpusdx_ingest._base import log, workers
from corpusdx_ingest._corpus import load_recipe, recipe_names
from corpusdx_ingest._files import place

Paths = StrPath | Iterable[StrPath]
SplitPaths = Paths | Mapping[str, Paths]


def corpus_entry(options: Mapping[str, Any]) -> CorpusEntry:
    """An entry from the options of a command. An option that is None counts as not given."""
    try:
        return CorpusEntry.model_validate(dict(options))
    except ValidationError as invalid:
        problems = (
            describe_error(CorpusEntry, error).removeprefix("the file: ") for error in invalid.errors()
        )
        raise CorpusdxError("\n".join(problems)) from None


def ingest_corpus(
    name: str,
    paths: SplitPaths | Frame | Mapping[str, Frame] = (),
    *,
    recipe: str | None = None,
    from_path: Paths | None = None,
    format: str | None = None,
    encoding: str | None = None,
    reader: Mapping[str, Any] | None = None,
    texts: Paths | Frame | None = None,
    label_by_folder: Mapping[str, str] | None = None,
    label_map: Mapping[str, str] | None = None,
    keep_labels: Iterable[str] | None = None,
    drop_labels: Iterable[str] | None = None,
    split_ids: SplitPaths | None = None,
    splits: StrPath | None = None,
    split_by: Literal["document_id", "pmid", "pmcid", "doi"] | None = None,
    id_type: Literal["pmid", "pmcid", "none"] | None = None,
    id_map: StrPath | None = None,
    id_map_columns: Iterable[str] | None = None,
    document_type: str | None = None,
    refresh: bool = False,
    parquet: StrPath | None = None,
    warehouse: StrPath | None = None,
) -> None:
    """Load a corpus, in the place of any stored one of that name. Unchanged files are not read again.

    `paths` is a path, a list of `[SPLIT=]PATH`, or a mapping of split to paths. Without it, the corpus is
    the catalogue's: downloaded, or read from `from_path`. `refresh` downloads and reads it anew. The other
    options are the keys of a corpus in the project file.

    A data frame, an Arrow table or a Hugging Face `Dataset` may stand for a path in `paths` and `texts`.

    With `parquet`, each file becomes a shard in that folder, beside those of the corpus's other files, and no
    warehouse is opened.
    """
    options = {
        "recipe": recipe,
        "from": from_path,
        "format": format,
        "encoding": encoding,
        "reader": reader,
        "label_by_folder": label_by_folder,
        "label_map": label_map,
        "keep_labels": keep_labels,
        "drop_labels": drop_labels,
        "split_ids": split_ids,
        "splits": splits,
        "split_by": split_by,
        "id_type": id_type,
        "id_map": id_map,
        "id_map_columns": id_map_columns,
        "document_type": document_type,
    }
    with as_files(paths, texts, parquet is not None) as (files, text_files):
        corpus = Corpus(name, corpus_entry({"paths": files, "texts": text_files, **options}))
        if parquet is None:
            corpus.load(warehouse, refresh=refresh)
        else:
            corpus.load(Parquet(place(parquet), is_all=bool(corpus.recipe_name)), refresh=refresh)


def is_recipe(name: str) -> bool:
    return name in recipe_names()


def catalogue() -> list[dict[str, Any]]:
    """The published corpora that load by name, each with its size, licence, citation and addresses."""
    keys = ("title", "document_type", "documents", "splits", "format", "licence", "citation", "caveat")
    return [
        {"name": name, **{key: getattr(recipe, key) for key in keys}, "downloads": list(recipe.downloads)}
        for name, recipe in ((name, load_recipe(name)) for name in recipe_names())
    ]


def _recipes_by_corpus(con: Connection) -> dict[str, str | None]:
    return dict(con.execute("select corpus, recipe from raw.corpora").fetchall())


def ingest_from_project(project: Project, warehouse: StrPath | None, parquet: Path | None = None) -> None:
    """Load what the project names, passing over what is unchanged."""
    if parquet:
        refuse_own_corpora(warehouse)
    with workers.kept():
        for corpus in [Corpus(name, entry) for name, entry in project.corpora.items()]:
            corpus.load(Parquet(parquet, is_all=True) if parquet else warehouse)
    if parquet:
        attach(parquet, warehouse)
    if project.corpora:
        with reading(warehouse) as con:
            if others := sorted(_recipes_by_corpus(con).keys() - project.corpora.keys()):
                message = (
                    "Also in the warehouse, but not in the project file: %s. `corpusdx remove` takes one out."
                )
                log.warning(message, ", ".join(others))


def with_other_settings(con: Connection, project: Project) -> list[Corpus]:
    """The project's corpora that are loaded, but whose label rules or description it has changed since."""
    stored = _recipes_by_corpus(con)
    loaded = [Corpus(name, entry) for name, entry in project.corpora.items() if name in stored]
    return [one for one in loaded if one.recipe_name == stored[one.name] and not one.has_stored_settings(con)]
