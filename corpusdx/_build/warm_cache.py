"""Filling an empty cache folder on a spare core, while a first `run` reads the files."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

import corpusdx_dashboard as dashboard
from corpusdx._build import dbt_project
from corpusdx._build import dbt_runner
from corpusdx_ingest._files import cache_folder
from corpusdx_ingest._base import workers


def _can_write_cache() -> bool:
    try:
        cache_folder().mkdir(parents=True, exist_ok=True)
    except OSError:
        return False
    return os.access(cache_folder(), os.W_OK)


@contextmanager
def head_start(*, is_wanted: bool) -> Iterator[Callable[[], None]]:
    """Yields a function to call before the build. Whatever is still missing is made when it is needed."""
    if not (is_wanted and workers.cores() > 1 and _can_write_cache()) or dbt_project.is_parsed():
        yield lambda: None
        return
    with workers.in_background(dbt_runner.parse, partial(dashboard.chart_library, cache_folder())) as wait:

        def wait_for_parsing() -> None:
            dbt_runner.import_dbt()
            wait()

        yield wait_for_parsing
        wait()
