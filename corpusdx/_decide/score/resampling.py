"""Precision, recall and F1 from counts by document, with bootstrap intervals and a significance test."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

FIGURES = ("precision", "recall", "f1")
_NUMBERS_AT_ONCE = 2**22


class Counts(NamedTuple):
    positions: NDArray[np.int64]
    """The documents that have any count."""
    values: Floats
    """For each of them: gold, found, predicted, correct."""


def figures(totals: Floats) -> Floats:
    """Precision, recall and F1 along the last axis; NaN where there is nothing to divide by."""
    gold, found, predicted, correct = np.moveaxis(totals, -1, 0)
    with np.errstate(divide="ignore", invalid="ignore"):
        precision, recall = correct / predicted, found / gold
        f1 = np.where(found > 0, 2 * correct * found / (correct * gold + found * predicted), 0)
    return np.stack([precision, recall, np.where(gold + predicted > 0, f1, np.nan)], axis=-1)


def _batches(documents: int, resamples: int) -> Iterator[int]:
    size = max(1, _NUMBERS_AT_ONCE // documents)
    return (min(size, resamples - done) for done in range(0, resamples, size))


def bootstrap(cells: Sequence[Counts], documents: int, resamples: int, seed: int) -> Floats:
    """The figures of each cell in each resample. One seed draws the same documents for every system."""
    random = np.random.default_rng([seed, 0])
    totals, done = np.zeros((len(cells), resamples, 4)), 0
    for size in _batches(documents, resamples):
        draws = [
            np.bincount(random.integers(documents, size=documents), minlength=documents) for _ in range(size)
        ]
        times = np.array(draws, dtype=float).T.copy()
        for index, cell in enumerate(cells):
            totals[index, done : done + size] = times[cell.positions].T @ cell.values
        done += size
    return figures(totals)


def interval(samples: Floats) -> list[float] | None:
    """The middle 95% of the resamples in which the figure exists."""
    defined = samples[~np.isnan(samples)]
    return [round(float(end), 12) for end in np.percentile(defined, [2.5, 97.5])] if defined.size else None


def p_value(one: Counts, other: Counts, documents: int, resamples: int, seed: int) -> float | None:
    """How often F1 differs as much when the two systems swap their output on random documents."""
    if not resamples:
        return None
    change = np.zeros((documents, 4))
    change[other.positions] += other.values
    change[one.positions] -= one.values
    first, second = one.values.sum(axis=0), other.values.sum(axis=0)
    observed = abs(figures(first)[2] - figures(second)[2])
    random, as_large = np.random.default_rng([seed, 1]), 0
    for size in _batches(documents, resamples):
        moved = (random.random((size, documents)) < 0.5) @ change
        differences = np.abs(figures(first + moved)[:, 2] - figures(second - moved)[:, 2])
        as_large += int(np.sum(differences >= observed - 1e-12))
    return (as_large + 1) / (resamples + 1)
