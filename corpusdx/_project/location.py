"""Where the project file is. Asking this does not import pydantic."""

from pathlib import Path

from corpusdx._base import StrPath


def project_path(project: StrPath | None) -> Path | None:
    """The named project file (or the one in the named folder), else the one in this folder, else None."""
    if project is not None:
        path = Path(project).expanduser()
        return path / "corpusdx.yml" if path.is_dir() else path
    return next((path for name in ("corpusdx.yml", "corpusdx.yaml") if (path := Path(name)).is_file()), None)
