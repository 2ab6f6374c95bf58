"""Carrying spans between texts that differ only in white space."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import accumulate


def common_start(one: Sequence[str], other: Sequence[str]) -> int:
    """How many items the two have in common before they first differ."""
    pairs = enumerate(zip(one, other, strict=False))
    return next((at for at, (mine, theirs) in pairs if mine != theirs), min(len(one), len(other)))


class Ruler:
    """Turns offsets into counts of the characters that are not white space, and back."""

    def __init__(self, text: str) -> None:
        words = [word.span() for word in re.finditer(r"\S+", text)]
        self.text = text
        self._starts = [start for start, _ in words]
        self._before = [0, *accumulate(end - start for start, end in words)]
        self.letters = self._before[-1]

    def letters_before(self, offset: int) -> int:
        """Count the non-space characters before an offset. One outside the text stays outside it."""
        if offset < 0 or offset > len(self.text):
            return offset if offset < 0 else self.letters + offset - len(self.text)
        word = bisect_right(self._starts, offset) - 1
        return (
            min(self._before[word] + offset - self._starts[word], self._before[word + 1]) if word >= 0 else 0
        )

    def start(self, letters: int) -> int:
        """The offset of the non-space character that has `letters` of them before it."""
        if not 0 <= letters < self.letters:
            return letters if letters < 0 else len(self.text) + letters - self.letters
        word = bisect_right(self._before, letters) - 1
        return self._starts[word] + letters - self._before[word]

    def end(self, letters: int) -> int:
        """The offset just after the first `letters` non-space characters."""
        if not 0 < letters <= self.letters:
            return letters if letters <= 0 else len(self.text) + letters - self.letters
        word = bisect_left(self._before, letters) - 1
        return self._starts[word] + letters - self._before[word]


def carry(start: int, end: int, source: Ruler, target: Ruler, shift: int = 0) -> tuple[int, int]:
    """A span of `source` as one of `target`, which has `shift` more letters before the same place.

    White space at the ends of the span stays in it as far as `target` has any there.
    """
    new_start = target.start(source.letters_before(start) + shift)
    new_end = max(new_start, target.end(source.letters_before(end) + shift))
    inner = source.text[max(start, 0) : max(end, 0)]
    if inner.strip():
        for _ in range(len(inner) - len(inner.lstrip())):
            new_start -= new_start > 0 and target.text[new_start - 1 : new_start].isspace()
        for _ in range(len(inner) - len(inner.rstrip())):
            new_end += target.text[new_end : new_end + 1].isspace()
    return new_start, new_end
