"""Running one function over many tasks on all cores.

The workers are fresh interpreters that talk over pipes. `multiprocessing` would either run the user's
script again in each of them, or fork a process that has threads. A worker ends when its pipe closes, so
none outlives a killed parent.
"""

import gc
import os
import pickle
import signal
import subprocess
import sys
import traceback
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from queue import SimpleQueue
from typing import IO, Any, TypeVar

from corpusdx_ingest._base.errors import CorpusdxError

Shared = TypeVar("Shared")
Task = TypeVar("Task")
Result = TypeVar("Result")

_MOST_WORKERS = 8
_START = (
    "import pickle, sys; sys.stdin.buffer.peek(1) or sys.exit(); "
    "sys.path[:] = pickle.load(sys.stdin.buffer); "
    "from corpusdx_ingest._base.workers import serve; serve()"
)
# Rows are many small objects with no cycles, which the collector would walk again and again.
_OBJECTS_BETWEEN_COLLECTIONS = 1_000_000
_MOST_TASKS_TO_KEEP_WORKERS = 40
"""After more, the workers end, as storing a large corpus needs their memory."""
_spare: ContextVar[list[subprocess.Popen[bytes]] | None] = ContextVar("spare", default=None)


def cores() -> int:
    """How many workers to use. Each takes memory, so a large machine does not get one for each core."""
    if setting := os.environ.get("CORPUSDX_WORKERS"):
        if not setting.isdecimal() or int(setting) < 1:
            raise CorpusdxError(f"CORPUSDX_WORKERS is {setting!r}; give a whole number, 1 or more.")
        return int(setting)
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(usable or 1, _MOST_WORKERS)


def _send(pipe: IO[bytes] | None, message: object) -> None:
    assert pipe
    pickle.dump(message, pipe)
    pipe.flush()


def serve() -> None:
    """A worker's whole life."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    # What a plugin prints must not get into the answers.
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    with suppress(EOFError, BrokenPipeError, pickle.UnpicklingError):
        while True:
            job, task = pickle.load(sys.stdin.buffer)
            if job:
                function, shared = job
            answer: tuple[Any, Exception | None]
            try:
                answer = function(shared, task), None
            except (CorpusdxError, OSError) as error:
                answer = None, error
            except Exception:
                answer = None, RuntimeError(f"A worker failed:\n{traceback.format_exc()}")
            _send(answers, answer)
    os._exit(0)


def _start(*, is_silent: bool = False) -> subprocess.Popen[bytes]:
    command = [sys.executable, "-P", "-c", _START]
    errors = subprocess.DEVNULL if is_silent else None
    # Apart from the terminal, as Ctrl-C would give a worker that is still starting a traceback.
    return subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=errors, start_new_session=True
    )


def _end(processes: Sequence[subprocess.Popen[bytes]]) -> None:
    for process in processes:
        process.kill()
    for process in processes:
        with suppress(OSError), process:
            pass


@contextmanager
def kept() -> Iterator[None]:
    """Within the block, a run takes over the workers of the one before, as each takes a while to start."""
    spare: list[subprocess.Popen[bytes]] = []
    token = _spare.set(spare)
    try:
        yield
    finally:
        _spare.reset(token)
        _end(spare)


def are_waiting() -> bool:
    """Whether a run would find workers that have started already."""
    return bool(_spare.get())


def _call(_: None, call: Callable[[], object]) -> None:
    call()


@contextmanager
def in_background(*calls: Callable[[], object]) -> Iterator[Callable[[], None]]:
    """One worker makes the calls in turn, until the block ends. Yields a function that waits for the next.

    It is for work that the caller can do without: no result, failure or message is passed on.
    """
    processes: list[subprocess.Popen[bytes]] = []

    def wait() -> None:
        for process in processes:
            assert process.stdout
            with suppress(EOFError, OSError, pickle.UnpicklingError):
                pickle.load(process.stdout)

    try:
        with suppress(OSError):
            if sys.executable:
                processes.append(process := _start(is_silent=True))
                for message in (sys.path, *(((_call, None), call) for call in calls)):
                    _send(process.stdin, message)
        yield wait
    finally:
        _end(processes)


@contextmanager
def _seldom_collecting() -> Iterator[None]:
    thresholds = gc.get_threshold()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)


def run(
    function: Callable[[Shared, Task], Result], shared: Shared, tasks: Sequence[Task], workers: int
) -> Generator[Result, None, None]:
    """The results in the order of the tasks. With one worker, all happens in this process."""
    workers = min(workers, len(tasks))
    if workers < 2 or not sys.executable:
        with _seldom_collecting():
            yield from (function(shared, task) for task in tasks)
        return

    spare = _spare.get()
    reused = [spare.pop() for _ in spare[:workers]] if spare else []
    processes = list(reused)
    idle: SimpleQueue[tuple[subprocess.Popen[bytes], bool]] = SimpleQueue()

    def ask(task: Task) -> Result:
        process, is_new = idle.get()
        assert process.stdout
        try:
            if is_new and process not in reused:
                _send(process.stdin, sys.path)
            _send(process.stdin, ((function, shared) if is_new else None, task))
            result: Result
            result, error = pickle.load(process.stdout)
        except (EOFError, OSError, pickle.UnpicklingError):
            raise CorpusdxError(
                "A process that was reading the files ended early, perhaps for lack of memory. "
                "Try again with CORPUSDX_WORKERS=1."
            ) from None
        finally:
            idle.put((process, False))
        if error:
            raise error
        return result

    threads = ThreadPoolExecutor(workers)
    try:
        while len(processes) < workers:
            processes.append(_start())
        for process in processes:
            idle.put((process, True))
        yield from threads.map(ask, tasks)
        if spare is not None and len(tasks) <= _MOST_TASKS_TO_KEEP_WORKERS:
            spare += processes
            processes.clear()
    finally:
        for process in processes:
            process.kill()
        threads.shutdown(cancel_futures=True)
        _end(processes)
