"""How long a terminology takes to load, beside a plain parse of its files, and in how much memory."""

import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

from costs import Cost, measure

MEGABYTES_ALLOWED = 600
_REPEATS = 3

_BARE_PASS = """
import gzip, sys
from lxml import etree
for path in sys.argv[1:]:
    for _, record in etree.iterparse(gzip.open(path), tag=("DescriptorRecord", "SupplementalRecord")):
        record.clear()
        while record.getprevious() is not None:
            del record.getparent()[0]
"""
_PRONTO = """
import gzip, io, sys, warnings
import pronto
warnings.simplefilter("ignore")
pronto.Ontology(io.BytesIO(gzip.open(sys.argv[1]).read()), import_depth=0)
"""


class Case(NamedTuple):
    files: tuple[str, ...]
    yardstick: str
    script: str
    ratio_allowed: float


CASES = {
    "mesh": Case(("mesh/desc2024.xml.gz", "mesh/supp2024.xml.gz"), "lxml.iterparse", _BARE_PASS, 2),
    "chebi": Case(("chebi/chebi-2026-05-01-rebuilt.obo.gz",), "pronto", _PRONTO, 1),
}


def _python(*arguments: str | Path) -> Cost:
    with tempfile.TemporaryDirectory() as folder:
        return measure([sys.executable, *arguments], Path(folder))


def load_and_yardstick(name: str, data: Path) -> tuple[Cost, Cost]:
    """The quickest run of each side, ours with its highest peak. The two sides take turns."""
    files = [data / "terminologies" / file for file in CASES[name].files]
    ours = ("-m", "corpusdx", "ingest", "terminology", name, *files)
    runs = [(_python(*ours), _python("-c", CASES[name].script, *files)) for _ in range(_REPEATS)]
    loads, yardsticks = zip(*runs, strict=True)
    return min(loads)._replace(megabytes=max(cost.megabytes for cost in loads)), min(yardsticks)
