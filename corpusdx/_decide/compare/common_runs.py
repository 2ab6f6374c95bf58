"""The runs of words that two texts share, in time that grows with their length and not with its square."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from difflib import SequenceMatcher
from functools import partial

from corpusdx._decide.offsets import common_start

Run = tuple[int, int, int]
"""Its start in the old words, its start in the new, and its length."""
_Words = Sequence[str]
_Finder = Callable[[_Words, _Words], list[Run]]

_SHORT = 1000
"""Up to so many words are left to difflib, whose time grows with the square of their number."""
_PHRASE = 4


def _phrases(words: _Words, size: int) -> list[tuple[str, ...]]:
    return list(zip(*(words[start:] for start in range(size)), strict=False))


def _unique_phrases(old: _Words, new: _Words) -> list[Run]:
    """The first words of phrases that each text has once: as many as stand in the same order in both."""
    olds, news = _phrases(old, _PHRASE), _phrases(new, _PHRASE)
    in_old, in_new = Counter(olds), Counter(news)
    places = {phrase: b for b, phrase in enumerate(news) if in_old[phrase] == in_new[phrase] == 1}
    # For each length, the lowest place at which a rising chain ends, and each place's forerunner.
    ends: list[int] = []
    chained: dict[int, tuple[int, int]] = {}
    for a, phrase in enumerate(olds):
        if (b := places.get(phrase)) is not None:
            length = bisect_left(ends, b)
            chained[b] = a, ends[length - 1] if length else -1
            ends[length : length + 1] = [b]
    runs, b = [], ends[-1] if ends else -1
    while b >= 0:
        a, before = chained[b]
        runs.append((a, b, 1))
        b = before
    return runs[::-1]


def _nearest_phrases(size: int, old: _Words, new: _Words) -> list[Run]:
    """Read both texts in step, and after each difference go on at the nearest phrase that both have."""
    olds, news = _phrases(old, size), _phrases(new, size)
    runs: list[Run] = []
    passed_old: dict[tuple[str, ...], int] = {}
    passed_new: dict[tuple[str, ...], int] = {}
    a = b = 0
    while a < len(olds) or b < len(news):
        read = [*olds[a : a + 1], *news[b : b + 1]]
        if a < len(olds):
            passed_old.setdefault(olds[a], a)
        if b < len(news):
            passed_new.setdefault(news[b], b)
        if met := [
            (passed_old[one], passed_new[one]) for one in read if one in passed_old and one in passed_new
        ]:
            a, b = min(met, key=sum)
            runs.append((a, b, 1))
            passed_old, passed_new = {}, {}
        a, b = a + 1, b + 1
    return runs


def _runs(old: _Words, new: _Words, finders: Sequence[_Finder]) -> Iterator[Run]:
    """The first finder cuts long texts at words that are surely the same, and leaves the gaps to the next."""
    head = common_start(old, new)
    tail = common_start(old[head:][::-1], new[head:][::-1])
    old, new = old[head : len(old) - tail], new[head : len(new) - tail]
    yield 0, 0, head
    if max(len(old), len(new)) <= _SHORT:
        yield from (
            (head + a, head + b, n) for a, b, n in SequenceMatcher(None, old, new).get_matching_blocks()
        )
    elif finders:
        a = b = 0
        for next_a, next_b, size in [*finders[0](old, new), (len(old), len(new), 0)]:
            if a < next_a and b < next_b:
                between = _runs(old[a:next_a], new[b:next_b], finders[1:])
                yield from ((head + a + x, head + b + y, n) for x, y, n in between)
            yield head + next_a, head + next_b, size
            a, b = next_a + size, next_b + size
    yield head + len(old), head + len(new), tail


def common_runs(old: _Words, new: _Words) -> list[Run]:
    """Runs of equal words, which stand in the same order in both texts and do not overlap."""
    finders = (_unique_phrases, partial(_nearest_phrases, _PHRASE), partial(_nearest_phrases, 1))
    joined: list[Run] = []
    for a, b, size in _runs(old, new, finders):
        if joined and (last := joined[-1])[0] + last[2] == a and last[1] + last[2] == b:
            joined[-1] = last[0], last[1], last[2] + size
        elif size:
            joined.append((a, b, size))
    return joined
