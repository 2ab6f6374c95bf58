"""Measures the speed and the peak memory of each reader and writer, and prints a Markdown table.

A size of 1 is 1,500 invented abstracts, as many as BC5CDR has. Each row is one whole command, `write` or
`ingest corpus`, with its start-up. MB/s is the size of the files over the CPU time of all processes. Growth
is the CPU time of a document over that at the size before, so up to 1 is linear. The exit status is 1 if a
command fails, reads other counts than were written, grows by over 1.25, or takes 1 GB.
"""

import argparse
import shutil
import sys
import tempfile
from collections.abc import Iterator, Sequence
from importlib.util import find_spec
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import duckdb
import workloads
from costs import Cost, measure
from format_files import MAKERS
from results import hardware
from tabulate import tabulate

from corpusdx_ingest._formats import WRITERS

DOCUMENTS = 1500
MOST_MEGABYTES, MOST_GROWTH = 1000, 1.25
_COUNTS = "select (select count(*) from raw.documents), (select count(*) from raw.annotations)"


class Row(NamedTuple):
    work: str
    size: float
    megabytes: float
    cost: Cost


def _corpusdx(folder: Path, *arguments: str | Path) -> Cost:
    return measure([sys.executable, "-m", "corpusdx", *arguments], folder)


def _megabytes(folder: Path) -> float:
    files = (file for file in folder.rglob("*") if file.is_file() and file.name != "manifest.json")
    return sum(file.stat().st_size for file in files) / 1e6


def _read(name: str, files: Path, counts: tuple[int, int]) -> Cost:
    warehouse = files.with_name("read.duckdb")
    # Plain texts are read only on request.
    options = ("--format", name) if name == "text" else ()
    cost = _corpusdx(files.parent, "ingest", "corpus", "read", files, *options, "--warehouse", warehouse)
    with duckdb.connect(warehouse, read_only=True) as con:
        [found] = con.execute(_COUNTS).fetchall()
    if found != (expected := (counts[0], 0 if name == "text" else counts[1])):
        raise RuntimeError(f"{name}: read {found} documents and annotations, not {expected}.")
    warehouse.unlink()
    return cost


def rows_of_size(size: float, names: Sequence[str], scratch: Path) -> Iterator[Row]:
    documents = list(islice(workloads.abstracts(), max(round(DOCUMENTS * size), 3)))
    counts = len(documents), sum(len(document.mentions) for document in documents)
    if set(names) & WRITERS.keys():
        workloads.write(scratch / "source", iter(documents), workloads.divided(len(documents)))
        _corpusdx(scratch, "ingest", "corpus", "source", "source")
        _corpusdx(scratch, "build", "--no-tests", "--family", "novelty")
    for name in names:
        (files := scratch / "files").mkdir()
        if name in WRITERS:
            cost = _corpusdx(scratch, "write", "source", "--out", files, "--to", name)
            yield Row(f"write {name}", size, _megabytes(files), cost)
        else:
            MAKERS[name](documents, files)
        yield Row(f"read {name}", size, _megabytes(files), _read(name, files, counts))
        shutil.rmtree(files)


def report(rows: Sequence[Row]) -> tuple[str, bool]:
    """The table, and whether every row is linear and small enough."""
    lines, before, is_met = [], dict[str, Row](), True
    for row in sorted(rows):
        seconds, cpu, peak = row.cost[:3]
        earlier, before[row.work] = before.get(row.work), row
        growth = earlier and cpu / row.size / (earlier.cost.cpu_seconds / earlier.size)
        is_met = is_met and peak < MOST_MEGABYTES and (growth or 0) <= MOST_GROWTH
        lines.append([*row[:3], seconds, cpu, row.megabytes / cpu, peak, growth])
    headers = ["work", "size", "MB", "seconds", "CPU seconds", "MB/s", "peak MB", "growth"]
    return tabulate(lines, headers, "github", ("", "g", ".1f", ".1f", ".1f", ".1f", ".0f", ".2f")), is_met


def main() -> int:
    every = [*WRITERS, *(name for name in MAKERS if name != "spacy" or find_spec("spacy"))]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=float, nargs="+", default=[10, 100], help="by default 10 and 100")
    parser.add_argument("--formats", nargs="+", choices=every, default=every, help="by default all")
    options, rows = parser.parse_args(), []
    for size in options.sizes:
        with tempfile.TemporaryDirectory() as scratch:
            for row in rows_of_size(size, options.formats, Path(scratch)):
                print(f"{row.work}, size {size:g}: {row.cost.cpu_seconds:.1f} CPU seconds", file=sys.stderr)
                rows.append(row)
    table, is_met = report(rows)
    print(f"{hardware()}\n\n{table}")
    return 0 if is_met else 1


if __name__ == "__main__":
    sys.exit(main())
