"""The search for a split: right sizes first, then balanced labels and, if asked, a low seen rate."""

import numpy as np

from corpusdx._decide.resplit.groups import Entries, Ints

_STEPS_PER_GROUP, _FEWEST_STEPS, _MOST_STEPS = 40, 2_000, 100_000
_BALANCE = 10
"""A label that is 5% off its share in every split costs as much as 2.5 points of seen rate."""
_FULL_WEIGHT = 50
"""A label with fewer annotations cannot be spread evenly, and counts for less."""
_BALANCED = 1e-4
_LEEWAY = 1
"""How much worse a move may make the cost at first, in shares of one group."""


class _SeenRates:
    """The seen rate of each later split against the first, kept up to date as groups move."""

    def __init__(self, entries: Entries, splits: Ints, count: int) -> None:
        self._entries = entries
        self._bounds = np.searchsorted(entries.groups, np.arange(len(splits) + 1))
        self._counts = np.zeros((count, entries.distinct), dtype=np.int64)
        np.add.at(self._counts, (splits[entries.groups], entries.items), entries.counts)
        self._seen = self._counts @ (self._counts[0] > 0)
        self._totals = self._counts.sum(axis=1)

    def move(self, group: int, source: int, target: int) -> None:
        own = slice(self._bounds[group], self._bounds[group + 1])
        items, counts = self._entries.items[own], self._entries.counts[own]
        touched = self._counts[:, items]
        self._seen -= touched @ (touched[0] > 0)
        touched[source] -= counts
        touched[target] += counts
        self._seen += touched @ (touched[0] > 0)
        self._counts[:, items] = touched
        self._totals[source] -= (total := counts.sum())
        self._totals[target] += total

    def mean(self) -> float:
        """The mean seen rate. An empty split counts as 1, so that emptying one gains nothing."""
        pairs = zip(self._seen[1:].tolist(), self._totals[1:].tolist(), strict=True)
        return float(sum(seen / total if total else 1 for seen, total in pairs) / (len(self._seen) - 1))


class _State:
    def __init__(
        self, sizes: Ints, wanted: Ints, splits: Ints, labels: Entries, items: Entries | None
    ) -> None:
        self.splits = splits
        self._sizes: list[int] = sizes.tolist()
        filled = np.bincount(splits, sizes, len(wanted)).astype(np.int64)
        self._excess: list[int] = (filled - wanted).tolist()
        self._labels = np.zeros((len(sizes), labels.distinct), dtype=np.int64)
        self._labels[labels.groups, labels.items] = labels.counts
        self._label_counts = np.array(
            [self._labels[splits == split].sum(axis=0) for split in range(len(wanted))]
        )
        totals = self._labels.sum(axis=0)
        self._due = np.outer(wanted / wanted.sum(), totals)
        self._weights = _BALANCE * np.minimum(1, totals / _FULL_WEIGHT) / len(wanted) / self._due**2
        # An exact balance would bar most moves in a small corpus, so a lower rate may cost a group's worth.
        self._slack = totals / np.count_nonzero(self._labels, axis=0) if items else 0
        self._rates = _SeenRates(items, splits, len(wanted)) if items else None

    def size_error(self, moves: list[tuple[int, int, int]]) -> int:
        """How many documents the splits would be off, after these moves."""
        excess = self._excess.copy()
        for group, source, target in moves:
            excess[source] -= self._sizes[group]
            excess[target] += self._sizes[group]
        return sum(map(abs, excess))

    def move(self, group: int, source: int, target: int) -> None:
        self.splits[group] = target
        self._excess[source] -= self._sizes[group]
        self._excess[target] += self._sizes[group]
        self._label_counts[source] -= self._labels[group]
        self._label_counts[target] += self._labels[group]
        if self._rates:
            self._rates.move(group, source, target)

    def cost(self) -> float:
        off = np.maximum(np.abs(self._label_counts - self._due) - self._slack, 0)
        imbalance = float((self._weights * off**2).sum())
        # Rounded, so that the order of adding on another machine cannot decide a tie.
        return round(imbalance + (self._rates.mean() if self._rates else 0), 12)


def _deal(sizes: Ints, wanted: Ints, random: np.random.Generator) -> Ints:
    """A first assignment: largest groups first, each to a split drawn in proportion to its free room."""
    order = random.permutation(len(sizes))
    order = order[np.argsort(-sizes[order], kind="stable")]
    room: list[int] = wanted.tolist()
    splits = np.empty(len(sizes), dtype=np.int64)
    for group, size, draw in zip(
        order.tolist(), sizes[order].tolist(), random.random(len(sizes)), strict=True
    ):
        chances = np.cumsum([left if left >= size else 0 for left in room])
        split = (
            int(np.searchsorted(chances, draw * chances[-1], "right"))
            if chances[-1]
            else room.index(max(room))
        )
        splits[group] = split
        room[split] -= size
    return splits


def search(
    sizes: Ints, wanted: Ints, labels: Entries, items: Entries | None, random: np.random.Generator
) -> Ints:
    """The split of each group. Split 0 is the one trained on; the others get a low seen rate of `items`."""
    state = _State(sizes, wanted, _deal(sizes, wanted, random), labels, items)
    held = state.size_error([]), state.cost()
    by_size = np.argsort(sizes, kind="stable")
    firsts, lasts = np.searchsorted(sizes[by_size], sizes), np.searchsorted(sizes[by_size], sizes, "right")
    steps = min(max(_STEPS_PER_GROUP * len(sizes), _FEWEST_STEPS), _MOST_STEPS)
    for step in range(steps):
        if held < (0, _BALANCED):
            break
        # Early on a slightly worse split is taken too, which leads out of dead ends.
        leeway = _LEEWAY / len(sizes) * max(0, 1 - 1.25 * step / steps) if items else 0
        first, kind, second, third = random.random(4).tolist()
        one = int(first * len(sizes))
        # Mostly a swap with a group of the same size, as that keeps the sizes right.
        low, high = (firsts[one], lasts[one]) if kind < 0.8 else (0, len(sizes))
        for draw in (second, third, *random.random(6).tolist()):
            other = int(by_size[low + int(draw * (high - low))])
            if state.splits[other] != state.splits[one]:
                break
        source, target = int(state.splits[one]), int(state.splits[other])
        moves = [(one, source, target), (other, target, source)] if kind < 0.95 else [(one, source, target)]
        if source == target or (error := state.size_error(moves)) > held[0]:
            continue
        for move in moves:
            state.move(*move)
        if (now := (error, state.cost())) <= (held[0], held[1] + leeway):
            held = now
        else:
            for group, came_from, went_to in moves:
                state.move(group, went_to, came_from)
    return state.splits
