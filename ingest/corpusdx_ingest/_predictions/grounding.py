"""Gives spans to strings that come without offsets."""

import re
from collections.abc import Iterable, Iterator
from itertools import product
from typing import Literal

from pydantic import BaseModel, ConfigDict

from corpusdx_ingest._base import UNSPACED, is_inside_word

Span = tuple[int, int]

_UNSPACED = re.compile(f"[{UNSPACED}]")


def _lower(text: str) -> str:
    """Lower case that keeps every offset, and has one form of sigma."""
    if text.isascii():
        return text.lower()
    return "".join(letter.lower()[0] for letter in text).replace("ς", "σ")


def _continues(neighbour: str, edge: str) -> bool:
    return is_inside_word(f"a{neighbour}", 1) and not _UNSPACED.match(edge)


class Grounding(BaseModel):
    """How strings without offsets are found in the text."""

    model_config = ConfigDict(extra="forbid", frozen=True, use_attribute_docstrings=True, defer_build=True)

    match_case: bool = False
    """Whether a string must stand in the text in the same letter case."""
    whole_words: bool = True
    """Whether a place counts only if no letter or digit stands just before or after it."""
    occurrences: Literal["all", "first"] = "all"
    """Whether a string is predicted at every place, or only at the first that is free."""
    overlaps: bool = False
    """Whether spans may overlap. Otherwise the longest wins, then the leftmost."""

    @property
    def rule(self) -> str:
        return ", ".join(
            [
                "every occurrence" if self.occurrences == "all" else "the first occurrence",
                "case must match" if self.match_case else "ignoring case",
                "whole words" if self.whole_words else "also inside words",
                "overlaps kept" if self.overlaps else "longest first without overlaps",
            ]
        )

    @classmethod
    def of_rule(cls, rule: str) -> "Grounding":
        choices = product((False, True), (False, True), ("all", "first"), (False, True))
        every = (cls.model_validate(dict(zip(cls.model_fields, one, strict=True))) for one in choices)
        return next(one for one in every if one.rule == rule)

    def _places(self, text: str, string: str) -> Iterator[Span]:
        start = text.find(string) if string.strip() else -1
        while start >= 0:
            end = start + len(string)
            before, after = text[max(start - 1, 0) : start], text[end : end + 1]
            if not (self.whole_words and (_continues(before, string[0]) or _continues(after, string[-1]))):
                yield start, end
            start = text.find(string, start + 1)

    def ground(self, text: str, strings: Iterable[str]) -> dict[str, list[Span]]:
        """The spans of each string that stands in the text: none, if longer ones cover all its places."""
        spelt = str if self.match_case else _lower
        text, spellings = spelt(text), {string: spelt(string) for string in strings}
        places = [(one, span) for one in set(spellings.values()) for span in self._places(text, one)]
        taken, spans = bytearray(len(text)), dict[str, list[Span]]()
        for spelling, (start, end) in sorted(places, key=lambda place: (-len(place[0]), place[1])):
            own = spans.setdefault(spelling, [])
            if (self.overlaps or not any(taken[start:end])) and not (own and self.occurrences == "first"):
                own.append((start, end))
                taken[start:end] = b"\1" * (end - start)
        return {string: spans[spelling] for string, spelling in spellings.items() if spelling in spans}
