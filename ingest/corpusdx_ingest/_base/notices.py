"""Progress and notices. They go to the `corpusdx` logger, which the command line shows on standard error."""

import logging
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

log = logging.getLogger("corpusdx")

_SECONDS_BETWEEN_LINES = 10


@contextmanager
def progress(what: str, total: int | None, unit: str = "B") -> Iterator[Callable[[int], object]]:
    """Yields a function that advances a bar on a terminal, and elsewhere logs a line now and then."""
    if log.isEnabledFor(logging.INFO) and sys.stderr.isatty():
        from tqdm import tqdm

        with tqdm(desc=what, total=total, unit=unit, unit_scale=True, delay=1, leave=False) as bar:
            yield bar.update
        return

    done, last = 0, time.monotonic()

    def advance(amount: int) -> None:
        nonlocal done, last
        done += amount
        if time.monotonic() - last > _SECONDS_BETWEEN_LINES:
            last = time.monotonic()
            log.info("%s: %s", what, f"{min(done / total, 1):.0%}" if total else f"{done:,} {unit}")

    yield advance
