"""A corpus as groups of documents that stay together, and the seen rates of random splits of them."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from corpusdx._decide.scoped_warehouse import ScopedWarehouse

Ints = NDArray[np.int64]


@dataclass(frozen=True)
class Entries:
    """How often each group has each item, in the order of the groups."""

    groups: Ints
    items: Ints
    counts: Ints

    @classmethod
    def read(cls, scoped: ScopedWarehouse, level: str) -> "Entries":
        columns = scoped.arrays("resplit/entries", level=level)
        return cls(*(np.asarray(column, dtype=np.int64) for column in columns))

    @property
    def distinct(self) -> int:
        return int(self.items.max(initial=-1)) + 1

    def seen_rate(self, splits: Ints, left: int, right: int) -> float | None:
        """The share of `right`'s occurrences that `left` has, given the split of each group."""
        where = splits[self.groups]
        known = np.zeros(self.distinct, dtype=bool)
        known[self.items[where == left]] = True
        tested = where == right
        counts = self.counts[tested]
        return int(counts[known[self.items[tested]]].sum()) / int(counts.sum()) if counts.size else None


def shuffled(sizes: Ints, wanted: Ints, random: np.random.Generator) -> Ints:
    """The groups in a random order, cut as near to the wanted sizes as they allow."""
    order = random.permutation(len(sizes))
    middles = np.cumsum(sizes[order]) - sizes[order] / 2
    splits = np.empty(len(sizes), dtype=np.int64)
    splits[order] = np.searchsorted(np.cumsum(wanted), middles)
    return splits
