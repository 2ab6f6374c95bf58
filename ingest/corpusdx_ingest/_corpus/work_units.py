"""Cutting a plan into units of work that do not depend on each other."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from corpusdx_ingest import _formats
from corpusdx_ingest._corpus.plan import CorpusFile, is_standoff, stem

SPLITTABLE = "pubtator"
UNIT_BYTES = 8 * 2**20
_BYTES_TO_OPEN_A_FILE = 8 * 2**10
"""A small file takes about as long to open as this much takes to read."""
_SLOWNESS = 3
"""A byte of the other formats takes at least this many times as long as one of PubTator."""


@dataclass(frozen=True)
class Unit:
    name: str
    groups: list[list[CorpusFile]]
    """The files of a group may annotate one text."""
    cost: int
    work: int
    """The bytes of PubTator that would take as long."""


def _parts(file: CorpusFile) -> list[CorpusFile]:
    if file.format != SPLITTABLE or file.size <= UNIT_BYTES:
        return [file]
    parts = _formats.pubtator.split(file.source, UNIT_BYTES)
    size = file.size // len(parts)
    return [replace(file, source=part, size=size, is_first_part=part is parts[0]) for part in parts]


def _groups(files: Sequence[CorpusFile]) -> Iterator[list[CorpusFile]]:
    groups: dict[object, list[CorpusFile]] = {}
    for file in files:
        if is_standoff(file.format):
            groups.setdefault((file.fold, file.split, stem(file.source.path.name)), []).append(file)
        else:
            groups |= {(file.order, index): [part] for index, part in enumerate(_parts(file))}
    yield from groups.values()


def cut_into_units(files: Sequence[CorpusFile]) -> list[Unit]:
    units: list[Unit] = []
    batch: list[list[CorpusFile]] = []
    cost = work = 0
    for group in _groups(files):
        size = sum(file.size + _BYTES_TO_OPEN_A_FILE for file in group)
        effort = size if group[0].format == SPLITTABLE else size * _SLOWNESS
        if batch and work + effort > UNIT_BYTES:
            units.append(Unit(f"{len(units):06}", batch, cost, work))
            batch, cost, work = [], 0, 0
        batch.append(group)
        cost, work = cost + size, work + effort
    return [*units, Unit(f"{len(units):06}", batch, cost, work)] if batch else units
