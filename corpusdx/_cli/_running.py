"""Runs one command, and turns its errors into a sentence and an exit status."""

import errno
import gc
import importlib
import logging
import os
import pkgutil
import re
import sys
from pathlib import Path

import click

from corpusdx._cli._common import cli
from corpusdx._cli._process import flush_output, noting_interrupts, prepare_output
from corpusdx_ingest import CorpusdxError


def commands() -> click.Group:
    for module in pkgutil.iter_modules([str(Path(__file__).parent)]):
        importlib.import_module(f"{__package__}.{module.name}")
    return cli


def _system_message(error: OSError) -> str:
    """Put the system's error as a sentence that names the file or folder at fault."""
    cause = (error.strerror or str(error)).rstrip(".")
    if not isinstance(name := error.filename2 or error.filename, str | os.PathLike):
        return f"{cause}."
    path = Path(name)
    # A path that is not there was being made, and may be a temporary one that the user never named.
    there = next((place for place in (path, *path.parents) if os.path.lexists(place)), path)
    if (there != path or error.errno == errno.EEXIST) and not os.path.isdir(there):  # noqa: PTH112
        return f"{there} is a file, so it cannot hold other files. Name another folder."
    if error.errno not in (errno.EACCES, errno.EPERM, errno.EROFS):
        return f"{path}: {cause}."
    if there == path:
        return f"{path} cannot be used ({cause}). Change its permissions, or name another path."
    return (
        f"The folder {there.absolute()} cannot be written to ({cause}). "
        "Change its permissions, or name another place to write."
    )


def _message(error: BaseException) -> str | None:
    """Return what to tell the user of an error, or None for a bug, whose traceback is wanted."""
    from corpusdx_ingest._files import is_full

    if isinstance(error, OSError) and is_full(error):
        place = f" in {error.filename}" if error.filename else ""
        return f"The disk is full{place} ({error.strerror or error}). Make room, then run the command again."
    if re.search("surrogates? .*not allowed", str(error)):
        return f"A name or path is not valid UTF-8. Rename it, or use a UTF-8 locale. {error}"
    if isinstance(error, OSError):
        return _system_message(error)
    return str(error) if isinstance(error, CorpusdxError) else None


def _status(arguments: list[str] | None) -> int:
    with noting_interrupts(is_whole_process=arguments is None) as interrupts:
        try:
            status = commands().main(arguments, prog_name="corpusdx", standalone_mode=False)
            flush_output()
        except BaseException as error:
            if interrupts or isinstance(error, click.Abort | KeyboardInterrupt):
                raise KeyboardInterrupt from None
            if isinstance(error, click.ClickException):
                error.show()
            elif (message := _message(error)) is not None:
                click.echo(f"Error: {message}", err=True)
                flush_output(quietly=True)
            else:
                raise
            return 2
    return status if isinstance(status, int) else 0


def run_command(arguments: list[str] | None) -> int:
    if arguments is None:
        prepare_output()
    log, handler = logging.getLogger("corpusdx"), logging.StreamHandler(sys.stderr)
    log.addHandler(handler)
    log.setLevel(logging.INFO)
    try:
        return _status(arguments)
    finally:
        log.removeHandler(handler)
        if arguments is None:
            # Else Python searches all objects for garbage as it exits.
            gc.freeze()
