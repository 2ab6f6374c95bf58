"""Running steps of SQL side by side, each after those that it depends on."""

from collections.abc import Callable, Collection, Mapping
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import suppress
from graphlib import TopologicalSorter
from typing import TypeVar

import duckdb

from corpusdx._warehouse import Connection
from corpusdx_ingest import CorpusdxError
from corpusdx_ingest._base import progress
from corpusdx_ingest._files import is_full

T = TypeVar("T")

_NOT_THE_MODELS_FAULT = (duckdb.OutOfMemoryException, duckdb.FatalException, duckdb.TransactionException)


def _run(cursor: Connection, name: str, step: Callable[[Connection], T]) -> T:
    try:
        with cursor:
            return step(cursor.execute("use warehouse"))
    except _NOT_THE_MODELS_FAULT:
        raise
    except duckdb.Error as error:
        if is_full(error):
            raise
        raise CorpusdxError(f"The build failed, so the marts are stale.\n{name}: {error}") from None


def run_all(
    con: Connection,
    title: str,
    steps: Mapping[str, Callable[[Connection], T]],
    after: Mapping[str, Collection[str]],
    at_once: int,
) -> dict[str, T]:
    """The result of each step, by its name. Each statement is committed on its own."""
    order = TopologicalSorter({name: after.get(name, ()) for name in steps})
    order.prepare()
    results: dict[str, T] = {}
    running: dict[Future[T], tuple[str, Connection]] = {}
    with ThreadPoolExecutor(at_once) as pool, progress(title, len(steps), "steps") as advance:
        try:
            while order.is_active():
                for name in order.get_ready():
                    if name in steps:
                        cursor = con.cursor()
                        running[pool.submit(_run, cursor, name, steps[name])] = name, cursor
                    else:
                        order.done(name)
                for future in wait(running, return_when=FIRST_COMPLETED).done:
                    name, _ = running.pop(future)
                    results[name] = future.result()
                    order.done(name)
                    advance(1)
        finally:
            # Repeated, as a statement that has not begun yet takes no notice.
            while left := [future for future in running if not (future.cancel() or future.done())]:
                for future in left:
                    with suppress(duckdb.Error):
                        running[future][1].interrupt()
                wait(left, timeout=0.05)
    return results
