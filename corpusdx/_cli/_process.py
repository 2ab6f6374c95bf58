"""Sets up the command's process: how it handles Ctrl-C, and how it writes standard output."""

import _thread
import io
import os
import signal
import socket
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any


def _watch(signals: socket.socket) -> None:
    """Stop DuckDB's running query on Ctrl-C. Python runs no signal handler until a query ends."""
    while number := signals.recv(1):
        if number[0] == signal.SIGINT:
            # The module is there only if the command has opened a warehouse.
            getattr(sys.modules.get("corpusdx._warehouse.connection"), "interrupt_all", lambda: None)()


@contextmanager
def noting_interrupts(*, is_whole_process: bool) -> Iterator[list[int]]:
    """Yield a list that records each Ctrl-C, because DuckDB, dbt and imports turn it into other errors."""
    interrupts: list[int] = []
    if not is_whole_process or signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
        yield interrupts
        return

    def note(number: int, _: object) -> None:
        interrupts.append(number)
        raise KeyboardInterrupt

    def repeat(lost: Any) -> None:
        # Python prints and drops an interrupt that lands in a finaliser.
        if lost.exc_type is KeyboardInterrupt:
            timer = threading.Timer(0.01, _thread.interrupt_main)
            timer.daemon = True
            timer.start()
        elif not interrupts:
            sys.__unraisablehook__(lost)

    signals, alarm = socket.socketpair()
    alarm.setblocking(False)
    signal.set_wakeup_fd(alarm.fileno(), warn_on_full_buffer=False)
    threading.Thread(target=_watch, args=(signals,), daemon=True).start()
    signal.signal(signal.SIGINT, note)
    sys.unraisablehook = repeat
    try:
        yield interrupts
    finally:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        signal.set_wakeup_fd(-1)
        alarm.close()


def prepare_output() -> None:
    """Write UTF-8 to files and pipes in every locale, and escape what a terminal cannot show."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding=None if sys.stdout.isatty() else "utf-8", errors="backslashreplace")


def flush_output(*, quietly: bool = False) -> None:
    """Flush standard output. It is no error if the pipe was closed, as `head` does."""
    try:
        sys.stdout.flush()
    except OSError as error:
        # Else Python would try again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not (quietly or isinstance(error, BrokenPipeError)):
            raise
