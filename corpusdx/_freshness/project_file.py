"""The warning that the project file was edited, for commands that do not otherwise read it."""

import json
import os
from contextlib import suppress
from pathlib import Path

from corpusdx._base import StrPath
from corpusdx._warehouse import Connection, get_setting, locate
from corpusdx_ingest import CorpusdxError
from corpusdx_ingest._base import log
from corpusdx_ingest._files import sha256


def _asks_for_other_figures(con: Connection, path: Path) -> bool:
    # Imported late, as they take longer than a small query.
    from corpusdx._freshness.project import unread_inputs
    from corpusdx._inputs import outdated_settings
    from corpusdx._project import load_project

    with suppress(CorpusdxError):
        if project := load_project(path):
            return bool(outdated_settings(con, project) or list(unread_inputs(con, project)))
    return True


def warn_of_edited_project(con: Connection, warehouse: StrPath | None) -> None:
    """A warehouse that has travelled without its project file draws no warning."""
    if stored := get_setting(con, "project_file"):
        name, content = json.loads(stored)
        path = Path(os.path.normpath(locate(warehouse).resolve().parent / name))
        if (
            os.access(path, os.R_OK)
            and path.is_file()
            and sha256(path) != content
            and _asks_for_other_figures(con, path)
        ):
            log.warning(
                "Warning: %s was edited after the build, so the figures follow its earlier settings. "
                "Run `corpusdx run` with it.",
                path,
            )
