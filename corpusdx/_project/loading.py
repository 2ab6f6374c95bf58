"""The project file, `corpusdx.yml`."""

import hashlib
from pathlib import Path

from corpusdx._base import StrPath
from corpusdx._freshness import ProjectFile, content_of
from corpusdx._project.model import Project
from corpusdx._project.yaml_file import load_with_keys, load_yaml

__all__ = ["Project", "load_project", "load_yaml", "project_path"]


def project_path(project: StrPath | None) -> Path | None:
    """The named project file (or the one in the named folder), else the one in this folder, else None."""
    if project is not None:
        path = Path(project).expanduser()
        return path / "corpusdx.yml" if path.is_dir() else path
    return next((path for name in ("corpusdx.yml", "corpusdx.yaml") if (path := Path(name)).is_file()), None)


def load_project(project: StrPath | None) -> Project | None:
    if (path := project_path(project)) is None:
        return None
    content = content_of(path)
    loaded, keys = load_with_keys(path, Project)
    of_marts = sorted((key, value) for key, value in keys.items() if key != "check")
    loaded._file = ProjectFile(path, content, hashlib.sha256(ascii(of_marts).encode()).hexdigest())
    return loaded
