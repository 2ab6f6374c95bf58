"""The command line. Each module here adds its commands to `cli` or `ingest`, and imports the heavy
parts of corpusdx only inside them, so that `--help` is quick."""

import gc
import importlib
import logging
import pkgutil
import re
import sys

import click

from corpusdx._cli._common import cli
from corpusdx._cli._process import flush_output, noting_interrupts, prepare_output
from corpusdx_ingest import CorpusdxError


def commands() -> click.Group:
    for module in pkgutil.iter_modules(__path__):
        importlib.import_module(f"{__name__}.{module.name}")
    return cli


def _message(error: BaseException) -> str | None:
    """Return what to tell the user of an error, or None for a bug, whose traceback is wanted."""
    from corpusdx_ingest._files import is_full

    if isinstance(error, OSError) and is_full(error):
        place = f" in {error.filename}" if error.filename else ""
        return f"The disk is full{place} ({error.strerror or error}). Make room, then run the command again."
    if re.search("surrogates? .*not allowed", str(error)):
        return f"A name or path is not valid UTF-8. Rename it, or use a UTF-8 locale. {error}"
    return str(error) if isinstance(error, CorpusdxError | OSError) else None


def _status(arguments: list[str] | None) -> int:
    with noting_interrupts(is_whole_process=arguments is None) as interrupts:
        try:
            status = commands().main(arguments, prog_name="corpusdx", standalone_mode=False)
            flush_output()
        except BaseException as error:
            if interrupts or isinstance(error, click.Abort | KeyboardInterrupt):
                click.echo("Interrupted. Run the command again to finish the work.", err=True)
                return 130
            if isinstance(error, click.ClickException):
                error.show()
            elif (message := _message(error)) is not None:
                click.echo(f"Error: {message}", err=True)
                flush_output(quietly=True)
            else:
                raise
            return 2
    return status if isinstance(status, int) else 0


def main(arguments: list[str] | None = None) -> None:
    if arguments is None:
        prepare_output()
    log, handler = logging.getLogger("corpusdx"), logging.StreamHandler(sys.stderr)
    log.addHandler(handler)
    log.setLevel(logging.INFO)
    try:
        sys.exit(_status(arguments))
    finally:
        log.removeHandler(handler)
        if arguments is None:
            # Else Python searches all of dbt's objects for garbage as it exits.
            gc.freeze()
