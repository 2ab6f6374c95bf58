"""What a command costs: its time, and the peak memory of all its processes together."""

import os
import resource
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

_SECONDS_BETWEEN_SAMPLES = 0.05
_SAMPLES_BETWEEN_SEARCHES = 10
"""Searching for child processes is slow enough to disturb what is measured."""


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float
    output: str = ""


def in_turn(*costs: Cost) -> Cost:
    """Of commands that run one after another."""
    seconds, cpu_seconds, megabytes, _ = zip(*costs, strict=True)
    return Cost(sum(seconds), sum(cpu_seconds), max(megabytes))


def _resident(processes: Sequence[psutil.Process]) -> int:
    total = 0
    for process in processes:
        with suppress(psutil.Error):
            total += process.memory_info().rss
    return total


def measure(command: Sequence[str | Path], folder: Path, settings: Mapping[str, str] | None = None) -> Cost:
    """Run the command in the folder. Of corpusdx's variables, it sees only `settings`."""
    inherited = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith("CORPUSDX_") and name != "PYTHONDONTWRITEBYTECODE"
    }
    samples, ended = [0], threading.Event()

    def sample(root: psutil.Process) -> None:
        processes = [root]
        while not ended.wait(_SECONDS_BETWEEN_SAMPLES):
            if len(samples) % _SAMPLES_BETWEEN_SEARCHES == 0:
                with suppress(psutil.Error):
                    processes = [root, *root.children(recursive=True)]
            samples.append(_resident(processes))

    with tempfile.TemporaryFile("w+") as said:
        start = time.perf_counter()
        process = subprocess.Popen(
            command, cwd=folder, env={**inherited, **(settings or {})}, stdout=said, stderr=said
        )
        threading.Thread(target=sample, args=[psutil.Process(process.pid)], daemon=True).start()
        try:
            _, status, usage = os.wait4(process.pid, 0)
        finally:
            ended.set()
        seconds, process.returncode = time.perf_counter() - start, os.waitstatus_to_exitcode(status)
        said.seek(0)
        output = said.read()
    if process.returncode:
        raise RuntimeError(f"{' '.join(map(str, command))} ended with {process.returncode}:\n{output}")
    # The system knows the exact peak of the largest process, which sampling can miss. But a new process
    # starts with the peak of this one, so only a higher figure is its own.
    is_own = usage.ru_maxrss > resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    largest = is_own * usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return Cost(seconds, usage.ru_utime + usage.ru_stime, max(largest, *samples) / 1e6, output)
