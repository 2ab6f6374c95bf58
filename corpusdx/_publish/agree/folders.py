"""Annotators' files that are not loaded: they are read into a warehouse that lasts for one answer."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from corpusdx._build import build_marts
from corpusdx._inputs import ingest_corpus
from corpusdx_ingest import CorpusdxError
from corpusdx_ingest._files import is_ignored, scratch_folder, shared_length


def _has(path: Path, ending: str) -> bool:
    return any(path.rglob(f"*{ending}"))


def _in_project(project: Path) -> tuple[list[Path], list[Path]]:
    """The annotators' folders in a project, and the texts that lie outside them."""
    inside = sorted(project.iterdir()) if project.is_dir() else []
    folders = [path for path in inside if path.is_dir() and not is_ignored(path.name)]
    annotators = [folder for folder in folders if _has(folder, ".ann")] or folders
    if len(annotators) < 2:
        raise CorpusdxError(
            f"{project} does not have a folder for each of two or more annotators. "
            "Name each annotator's folder or file."
        )
    others = [path for path in inside if path.suffix == ".txt" or (path in folders and _has(path, ".txt"))]
    return annotators, [path for path in others if path not in annotators]


def _names(paths: Sequence[Path]) -> list[str]:
    """Each path without the folders that all of them share."""
    parts = [path.resolve().parts for path in paths]
    if len(set(parts)) < len(parts):
        raise CorpusdxError("Two of the paths lead to the same place. Name each annotator once.")
    shared = shared_length(own[:-1] for own in parts)
    return ["-".join(own[shared:]) for own in parts]


@contextmanager
def loaded(paths: Sequence[Path], marts: Sequence[str]) -> Iterator[tuple[Path, list[str]]]:
    """Yield a built warehouse with a corpus for each annotator, and their names."""
    annotators, texts = (list(paths), []) if paths[1:] else _in_project(paths[0])
    with scratch_folder() as scratch:
        warehouse, names = scratch / "annotators.duckdb", _names(annotators)
        for name, path in zip(names, annotators, strict=True):
            elsewhere = None if _has(path, ".txt") else texts or None
            ingest_corpus(name, path, texts=elsewhere, warehouse=warehouse)
        build_marts(warehouse, marts)
        yield warehouse, names
