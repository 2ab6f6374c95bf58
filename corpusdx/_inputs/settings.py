"""The project's settings in the warehouse: storing them, and telling which of them differ."""

import json
import os
from collections.abc import Callable
from contextlib import suppress

from corpusdx._base import StrPath
from corpusdx._inputs import corpora, terminologies
from corpusdx._inputs.bundles import bundle_rows
from corpusdx._inputs.settings_warnings import warn_of_idle_labels, warn_of_idle_topics
from corpusdx._models import own_models_hash
from corpusdx._project import Project
from corpusdx._warehouse import (
    Connection,
    Rows,
    differing,
    get_setting,
    locate,
    scope_rows,
    set_setting,
    store_rows,
    topic_rows,
)
from corpusdx_ingest._base import log

CONVENTIONS = ("paper", "strict")


def _rows(con: Connection, project: Project, warn: Callable[[str], None]) -> dict[str, Rows]:
    """The rows that each key of the project file asks for."""
    given = project.model_dump(include={"scopes", "metadata"})
    bundles = bundle_rows(con, project, warn)
    return {
        "scopes": scope_rows(given["scopes"]) | terminologies.category_rows(project),
        "roles": {"roles": bundles.pop("roles")},
        "bundles": bundles,
        "metadata": topic_rows(given["metadata"]["topics"], with_defaults=project.metadata.default_topics),
    }


def _values(project: Project) -> dict[str, object]:
    return {
        # The setting `convention` is the one in force, which a command's option can change.
        "project_convention": project.convention,
        "near_duplicate_threshold": project.leakage.near_duplicate_threshold,
        "sample_size": project.sampling.size,
        "sample_seed": project.sampling.seed,
        "own_models": own_models_hash(project.models),
    }


def _file_setting(project: Project, warehouse: StrPath | None) -> str | None:
    """The file's hash, and its path from the warehouse's folder, so that the two can move together."""
    if project.file is None:
        return None
    path = os.fspath(project.file.path.resolve())
    with suppress(ValueError):  # On Windows, they may lie on two drives.
        path = os.path.relpath(path, locate(warehouse).resolve().parent)
    return json.dumps([path, project.file.sha256])


def outdated_settings(con: Connection, project: Project) -> list[str]:
    """The names of the settings for which the warehouse holds something else than the project gives."""
    return [
        *(key for key, rows in _rows(con, project, lambda _: None).items() if differing(con, rows)),
        *(key for key, value in _values(project).items() if str(get_setting(con, key)) != str(value)),
        *(f"corpora.{corpus.name}" for corpus in corpora.with_other_settings(con, project)),
        *(f"terminologies.{name}" for name in terminologies.with_other_anchors(con, project)),
    ]


def has_settings_of(con: Connection, project: Project, warehouse: StrPath | None) -> bool:
    is_same_file = get_setting(con, "project_file") == _file_setting(project, warehouse)
    return is_same_file and not outdated_settings(con, project)


def store_project(con: Connection, project: Project, warehouse: StrPath | None) -> None:
    """Bring every stored setting up to date with the project."""
    single = {"convention": project.convention, "project_file": _file_setting(project, warehouse)}
    for name, value in (_values(project) | single).items():
        set_setting(con, name, value)
    for rows in _rows(con, project, lambda message: log.warning("%s", message)).values():
        store_rows(con, rows)
    for corpus in corpora.with_other_settings(con, project):
        corpus.store_settings(con)
    terminologies.store_anchors(con, project)
    warn_of_idle_topics(con, project.metadata.topics)
    warn_of_idle_labels(con, project.scopes)
