"""The command line. Each module without an underscore adds its commands to `cli` or `ingest`, and imports
the heavy parts of corpusdx only inside them, so that `--help` is quick."""

import gc
import sys


def main(arguments: list[str] | None = None) -> None:
    """Run a command, by default that of `sys.argv`, and exit with its status."""
    if arguments is None:
        # Imports make many objects and no garbage, and the collector would walk them again and again.
        gc.set_threshold(200_000)
    try:
        # Imported here, so that Ctrl-C is answered from the start.
        from corpusdx._cli._running import run_command

        status = run_command(arguments)
    except (KeyboardInterrupt, RuntimeError) as error:
        # Python 3.11 wraps an interrupt that comes while it creates a class.
        if not isinstance(error.__cause__ if type(error) is RuntimeError else error, KeyboardInterrupt):
            raise
        print("Interrupted. Run the command again to finish the work.", file=sys.stderr)
        status = 130
    sys.exit(status)
