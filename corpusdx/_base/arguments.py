"""Taking and checking the arguments of the public functions."""

import os
from collections.abc import Collection, Iterable

from corpusdx._base.locations import StrPath
from corpusdx_ingest import CorpusdxError
from corpusdx_ingest._base import nearest

Names = str | Iterable[str]


def listed(names: Names | None) -> list[str]:
    """One name or several, each once."""
    return [names] if isinstance(names, str) else list(dict.fromkeys(names or ()))


def listed_paths(paths: StrPath | Iterable[StrPath]) -> list[StrPath]:
    """One path or several."""
    return [paths] if isinstance(paths, str | os.PathLike) else list(paths)


def at_least(least: int, option: str, value: int) -> None:
    if value < least:
        raise CorpusdxError(f"{option} is {value}; give {least} or more.")


def one_of(choices: Collection[str], what: str, value: str) -> str:
    if value not in choices:
        raise CorpusdxError(f"There is no {what} {value!r}. {nearest(value, choices)}")
    return value
