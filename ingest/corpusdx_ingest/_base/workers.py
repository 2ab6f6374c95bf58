"""Running one function over many tasks on all cores.

The pool is loky's, because `multiprocessing` would either run the user's script again in each worker or fork
a process that has threads.
"""

import gc
import os
import pickle
import signal
import threading
import time
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache, partial
from typing import Any, TypeVar

from corpusdx_ingest._base.errors import CorpusdxError

Shared = TypeVar("Shared")
Task = TypeVar("Task")
Result = TypeVar("Result")

_MOST_WORKERS = 8
# Rows are many small objects with no cycles, which the collector would walk again and again.
_OBJECTS_BETWEEN_COLLECTIONS = 1_000_000
_MOST_TASKS_TO_KEEP_WORKERS = 40
"""After more, the workers end, as storing a large corpus needs their memory."""
# No worker multiplies matrices, and glibc need not return each large array's memory only to ask for it again.
_TUNING = {
    "OPENBLAS_NUM_THREADS": "1",
    "MALLOC_MMAP_THRESHOLD_": str(2**25),
    "MALLOC_TRIM_THRESHOLD_": str(2**27),
}
_idle_pools: ContextVar[list[Any] | None] = ContextVar("idle_pools", default=None)
_unpickled = lru_cache(1)(pickle.loads)


def cores() -> int:
    """How many workers to use. Each takes memory, so a large machine does not get one for each core."""
    if setting := os.environ.get("CORPUSDX_WORKERS"):
        if not setting.isdecimal() or int(setting) < 1:
            raise CorpusdxError(f"CORPUSDX_WORKERS is {setting!r}; give a whole number, 1 or more.")
        return int(setting)
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(usable or 1, _MOST_WORKERS)


def _exit_when_orphaned(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(0.2)
    os._exit(1)


def _prepare_worker(parent: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    # What a plugin prints must not get into the command's output.
    os.dup2(2, 1)
    threading.Thread(target=_exit_when_orphaned, args=[parent], daemon=True).start()


def _new_pool(workers: int) -> Any:
    from loky import ProcessPoolExecutor

    # Without the safe path, a user's `random.py` in the current folder would be imported.
    environment = {"PYTHONSAFEPATH": "1", **_TUNING}
    pool = ProcessPoolExecutor(workers, initializer=_prepare_worker, initargs=[os.getpid()], env=environment)
    if os.name == "posix":
        # The first task starts the workers. They inherit the mask, so Ctrl-C gives them no traceback.
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            pool.submit(int)
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)
    return pool


@contextmanager
def kept() -> Iterator[None]:
    """Within the block, a run reuses the workers of the one before, as they take a while to start."""
    pools: list[Any] = []
    token = _idle_pools.set(pools)
    try:
        yield
    finally:
        _idle_pools.reset(token)
        for pool in pools:
            pool.shutdown(kill_workers=True)


def are_waiting() -> bool:
    """Whether a run would find workers that have started already."""
    return bool(_idle_pools.get())


@contextmanager
def in_background(*calls: Callable[[], object]) -> Iterator[Callable[[], object]]:
    """One worker makes the calls in turn, ignoring failures. Yields a function that waits for the next."""
    pool = _new_pool(1)
    try:
        futures = [pool.submit(call) for call in calls]
        yield lambda: futures and futures.pop(0).exception()
    finally:
        pool.shutdown(kill_workers=True)


def _call(function: Callable[[Any, Task], Result], shared: bytes, task: Task) -> Result:
    return function(_unpickled(shared), task)


def run(
    function: Callable[[Shared, Task], Result], shared: Shared, tasks: Sequence[Task], workers: int
) -> Generator[Result, None, None]:
    """Yield `function(shared, task)` for each task, in order. One worker means this process."""
    if min(workers, len(tasks)) < 2:
        thresholds = gc.get_threshold()
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
        try:
            yield from (function(shared, task) for task in tasks)
        finally:
            gc.set_threshold(*thresholds)
        return

    idle = _idle_pools.get()
    pool = idle.pop() if idle else _new_pool(min(workers, len(tasks)))
    try:
        call = partial(_call, function, pickle.dumps(shared))
        # Not `map`, which cancels the waiting tasks while the pool fails them.
        for future in [pool.submit(call, task) for task in tasks]:
            yield future.result()
        if idle is not None and len(tasks) <= _MOST_TASKS_TO_KEEP_WORKERS:
            idle.append(pool)
    except BrokenExecutor:
        raise CorpusdxError(
            "A process that was reading the files ended early, perhaps for lack of memory. "
            "Try again with CORPUSDX_WORKERS=1."
        ) from None
    finally:
        if pool not in (idle or ()):
            pool.shutdown(kill_workers=True)
