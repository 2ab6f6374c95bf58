"""Times corpusdx, alone or beside an earlier commit, and prints Markdown tables.

Each version is installed with pip into an environment of its own, and the two take turns. Times are
medians; memory is the highest peak of all processes together. Builds leave out the data tests, as
`corpusdx run` does. Run it on an idle machine. The exit status is 1 if a command failed.
"""

import argparse
import os
import shutil
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

import versions
from results import Results
from rows import ROWS, Bench
from versions import Version


def _version(given: str) -> str:
    if not (Path(given).is_file() or versions.short_hash(given)):
        raise argparse.ArgumentTypeError(f"{given} is neither a commit nor an installed corpusdx command")
    return given


def _folder(given: str) -> Path:
    if not Path(given).is_dir():
        raise argparse.ArgumentTypeError(f"{given} is not a folder")
    return Path(given).resolve()


def _options(arguments: Sequence[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__,
        epilog="rows:\n" + "\n".join(f"  {name:7} {row.measure.__doc__}" for name, row in ROWS.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add("rows", nargs="*", metavar="ROW", help="what to time; by default all")
    add("--against", type=_version, metavar="COMMIT", help="also time this commit, or this installed command")
    add("--present", type=_version, metavar="COMMIT", help="time this in place of the checkout")
    add(
        "--data",
        type=_folder,
        metavar="DIR",
        default=os.environ.get("CORPUSDX_TEST_DATA") or None,
        help="real corpora/ and terminologies/; by default $CORPUSDX_TEST_DATA, else invented corpora",
    )
    add("--large", type=_folder, metavar="DIR", help="a corpus to time in place of the invented large one")
    add("--scale", type=float, default=1, help="multiplies the size of every invented corpus")
    add("--repeats", type=int, help="runs of each row; by default 3 of first, 5 of small and 1 of the others")
    options = parser.parse_intermixed_args(arguments)
    if unknown := [row for row in options.rows if row not in ROWS]:
        parser.error(f"there is no row {unknown[0]!r}; the rows are {', '.join(ROWS)}")
    if options.scale <= 0 or (options.repeats is not None and options.repeats < 1):
        parser.error("--scale and --repeats must be above 0")
    return options


def _measure(bench: Bench, results: Results, name: str, version: Version) -> bool:
    """Run a row once, and return whether it succeeded. What was timed before a failure is kept."""
    folder = version.new_folder()
    try:
        for work, cost in ROWS[name].measure(bench, version, folder):
            print(f"{version.name}: {work}: {cost.seconds:.2f} s", file=sys.stderr)
            results.add(work, version.name, cost)
    except RuntimeError as error:
        print(error, file=sys.stderr)
        results.notes.append(
            f"{version.name}: the row `{name}` failed: {str(error).strip().splitlines()[-1]}"
        )
        return False
    finally:
        shutil.rmtree(folder)
    return True


def main(arguments: Sequence[str] | None = None) -> int:
    options = _options(arguments)
    wanted = {"present": options.present} | ({"earlier": options.against} if options.against else {})
    has_failed = False
    with tempfile.TemporaryDirectory(prefix="corpusdx-benchmark-") as scratch:
        try:
            timed = [versions.prepare(name, given, Path(scratch)) for name, given in wanted.items()]
        except RuntimeError as error:
            sys.exit(str(error))
        results = Results([version.name for version in timed])
        bench = Bench(results, Path(scratch), options.scale, options.data, options.large)
        for name in (name for name in ROWS if name in (options.rows or ROWS)):
            working = timed
            for _ in range(options.repeats or ROWS[name].repeats):
                working = [version for version in working if _measure(bench, results, name, version)]
            has_failed |= working != timed
    print(results.markdown())
    return int(has_failed)


if __name__ == "__main__":
    sys.exit(main())
