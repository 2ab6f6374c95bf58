"""The project file, `corpusdx.yml`."""

from pathlib import Path

from corpusdx._base import StrPath
from corpusdx._project.model import Project, ProjectFile
from corpusdx._project.yaml_file import load_yaml
from corpusdx_ingest._files import sha256


def project_path(project: StrPath | None) -> Path | None:
    """The named project file (or the one in the named folder), else the one in this folder, else None."""
    if project is not None:
        path = Path(project).expanduser()
        return path / "corpusdx.yml" if path.is_dir() else path
    return next((path for name in ("corpusdx.yml", "corpusdx.yaml") if (path := Path(name)).is_file()), None)


def load_project(project: StrPath | None) -> Project | None:
    if (path := project_path(project)) is None:
        return None
    loaded = load_yaml(path, Project)
    loaded._file = ProjectFile(path, sha256(path))
    return loaded
