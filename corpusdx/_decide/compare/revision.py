"""Where the spans of a text lie in a revision of it."""

from bisect import bisect_left, bisect_right
from itertools import accumulate

from corpusdx._decide.compare.common_runs import common_runs
from corpusdx._decide.offsets import Ruler, carry, common_start
from corpusdx_ingest._base import pieces

_Block = tuple[int, int, int]
"""A stretch common to both texts: its start in the old, its start in the new, and its length, in letters."""


def _same_words(old: list[str], new: list[str]) -> list[_Block]:
    """The runs of words that both texts have. The first and last, which may be empty, lie at their ends."""
    before_old, before_new = ([0, *accumulate(map(len, words))] for words in (old, new))
    blocks = [(0, 0, 0), *common_runs(old, new), (len(old), len(new), 0)]
    return [(before_old[a], before_new[b], before_old[a + n] - before_old[a]) for a, b, n in blocks]


def _widened(blocks: list[_Block], old: str, new: str) -> list[_Block]:
    """Extend each block over the equal letters beside it, as in words that were joined or cut."""
    wide = blocks[:1]
    for a, b, size in blocks[1:]:
        last_a, last_b, last_size = wide.pop()
        gone, come = old[last_a + last_size : a], new[last_b + last_size : b]
        head = common_start(gone, come)
        tail = common_start(gone[head:][::-1], come[head:][::-1])
        wide += [(last_a, last_b, last_size + head), (a - tail, b - tail, size + tail)]
    return wide


class Revision:
    def __init__(self, old: str, new: str) -> None:
        self._old, self._new = Ruler(old), Ruler(new)
        words = [[text[start:end] for start, end in pieces(text)] for text in (old, new)]
        letters = "".join(words[0]), "".join(words[1])
        is_same = letters[0] == letters[1]
        self._blocks = [(0, 0, len(letters[0]))] if is_same else _widened(_same_words(*words), *letters)
        self._starts = [start for start, _, _ in self._blocks]

    def span(self, start: int, end: int) -> tuple[int, int] | None:
        """The span's offsets in the new text; None if it was deleted, or starts or ends in rewritten text."""
        first, last = self._old.letters_before(start), self._old.letters_before(end)
        opening = self._blocks[max(bisect_right(self._starts, first) - 1, 0)]
        place = bisect_left(self._starts, last)
        closing = self._blocks[max(place - 1, 0)]
        if last > closing[0] + closing[2] and self._starts[place : place + 1] == [last]:
            closing = self._blocks[place]
        shifts = opening[1] - opening[0], closing[1] - closing[0]
        if first > opening[0] + opening[2] or last > closing[0] + closing[2]:
            return None
        if first < last and last + shifts[1] <= first + shifts[0]:
            return None
        new_start, new_end = (carry(start, end, self._old, self._new, shift) for shift in shifts)
        return new_start[0], new_end[1]
