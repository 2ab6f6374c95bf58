"""What a scan has found so far. Its size depends on the texts that are sought, not on the pile."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from corpusdx_ingest._pile.texts import Broken

NAMED_IN_A_FILE = 1_000
"""Of a file's broken records, so many are named. All are counted."""


class Match(NamedTuple):
    shared: int
    file: str
    record: str


@dataclass
class Scanned:
    texts: int = 0
    grams: dict[int, int] = field(default_factory=dict)
    """How many grams each sought text has, by its number."""
    matches: dict[int, Match] = field(default_factory=dict)
    broken: list[Broken] = field(default_factory=list)
    broken_counts: Counter[str] = field(default_factory=Counter)
    """By file."""

    def offer(self, number: int, match: Match) -> None:
        """Of equal matches, the first that is offered stays."""
        if number not in self.matches or match.shared > self.matches[number].shared:
            self.matches[number] = match

    def note(self, broken: Broken) -> None:
        self.broken_counts[broken.file] += 1
        if self.broken_counts[broken.file] <= NAMED_IN_A_FILE:
            self.broken.append(broken)

    def add(self, later: "Scanned") -> None:
        self.texts += later.texts
        self.grams |= later.grams
        self.broken += later.broken
        self.broken_counts += later.broken_counts
        for number, match in later.matches.items():
            self.offer(number, match)
