"""Picking, one at a time, the candidate that brings a bundle's shares nearest to a target's."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]


class Entries(NamedTuple):
    """The weight that each candidate has in each value, in the order of the candidates."""

    candidates: Ints
    values: Ints
    weights: Floats


class Pick(NamedTuple):
    candidate: int
    value: int
    """The value of the candidate that goes furthest to fill a gap."""
    share: float
    """The bundle's share of that value before the pick."""


class Picker:
    """Picks the candidate that most lowers the sum of squared gaps in share, so large gaps go first."""

    def __init__(self, facets: Ints, weights: Floats, target: Floats, entries: Entries, count: int) -> None:
        """`facets`, `weights` and `target` have an item for each value. `count` candidates exist."""
        self._facets, self._weights, self._target = facets, weights.copy(), target
        self._entries, self._shape = entries, (count, int(facets.max()) + 1)
        self._cells = entries.candidates * self._shape[1] + facets[entries.values]
        self._bounds = np.searchsorted(entries.candidates, np.arange(count + 1))
        self._totals = self._by_cell(entries.weights)
        self._squares = self._by_cell(entries.weights**2)
        self._with_target = self._by_cell(entries.weights * target[entries.values])

    def _by_cell(self, terms: Floats) -> Floats:
        return (
            np.bincount(self._cells, terms, self._shape[0] * self._shape[1])
            .reshape(self._shape)
            .astype(float)
        )

    def _by_facet(self, terms: Floats) -> Floats:
        return np.bincount(self._facets, terms, self._shape[1]).astype(float)

    def shares(self) -> Floats:
        return self._weights / self._by_facet(self._weights)[self._facets]

    def distances(self) -> Floats:
        """For each candidate, the distance from the target if it were added."""
        own, entries = self._weights, self._entries
        totals = self._by_facet(own) + self._totals
        squares = (
            self._by_facet(own**2) + 2 * self._by_cell(entries.weights * own[entries.values]) + self._squares
        )
        products = self._by_facet(own * self._target) + self._with_target
        distances: Floats = (squares / totals**2 - 2 * products / totals).sum(axis=1)
        return distances + float(self._target @ self._target)

    def add(self, candidate: int) -> Pick:
        own = slice(self._bounds[candidate], self._bounds[candidate + 1])
        values, weights = self._entries.values[own], self._entries.weights[own]
        shares = self.shares()[values]
        portions = weights / self._totals[candidate, self._facets[values]]
        best = int(np.argmax(np.round(portions * (self._target[values] - shares), 14)))
        self._weights[values] += weights
        return Pick(candidate, int(values[best]), float(shares[best]))

    def pick(self, count: int, groups: Ints, random: np.random.Generator) -> list[Pick]:
        """Pick up to `count` candidates, at most one of each group. Ties are broken at random."""
        order = random.permutation(len(groups))
        is_free = np.ones(len(groups), dtype=bool)
        picks: list[Pick] = []
        while len(picks) < count and is_free.any():
            distances = np.where(is_free, self.distances(), np.inf)[order]
            candidate = int(order[np.argmax(distances <= distances.min() + 1e-14)])
            picks.append(self.add(candidate))
            is_free &= groups != groups[candidate]
        return picks
