"""Noticing that the project file was edited after the build, for commands that do not otherwise read it."""

import json
import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from corpusdx._base import StrPath
from corpusdx._warehouse import Connection, locate
from corpusdx_ingest import CorpusdxError
from corpusdx_ingest._base import log
from corpusdx_ingest._files import sha256

SETTING = "project_file"


class ProjectFile(NamedTuple):
    """A project file as it was when it was read."""

    path: Path
    content: str
    """A digest of its bytes. While they are the same, the file need not be parsed."""
    meaning: str
    """A digest of the keys that bear on the marts."""

    def as_setting(self, warehouse: StrPath | None) -> str:
        """The path is kept from the warehouse's folder, so that the two can move together."""
        path = os.fspath(self.path.resolve())
        with suppress(ValueError):  # On Windows, they may lie on two drives.
            path = os.path.relpath(path, locate(warehouse).resolve().parent)
        return json.dumps([path, self.content, self.meaning])


def content_of(path: Path) -> str:
    """Empty if the file cannot be read, or not twice, as a pipe."""
    with suppress(OSError):
        if path.is_file():
            return sha256(path)
    return ""


def _means(path: Path, meaning: str) -> bool:
    from corpusdx._project import load_project

    try:
        project = load_project(path)
    except CorpusdxError:
        return False
    return project is not None and project.file is not None and project.file.meaning == meaning


def warn_of_edited_project(con: Connection, warehouse: StrPath | None) -> None:
    """A warehouse that has travelled without its project file draws no warning."""
    for (stored,) in con.execute(f"select value from raw.settings where setting = '{SETTING}'").fetchall():
        name, content, meaning = json.loads(stored)
        path = Path(os.path.normpath(locate(warehouse).resolve().parent / name))
        if content_of(path) not in ("", content) and not _means(path, meaning):
            log.warning(
                "Warning: %s was edited after the build, so the figures follow its earlier settings. "
                "Run `corpusdx run` with it.",
                path,
            )
