"""The project file, `corpusdx.yml`."""

from corpusdx._base import StrPath
from corpusdx._project.location import project_path
from corpusdx._project.model import Project, ProjectFile
from corpusdx._project.yaml_file import load_yaml
from corpusdx_ingest._files import sha256


def load_project(project: StrPath | None) -> Project | None:
    if (path := project_path(project)) is None:
        return None
    loaded = load_yaml(path, Project)
    loaded._file = ProjectFile(path, sha256(path))
    return loaded
