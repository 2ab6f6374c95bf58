"""The errors that a user can mend. The command line prints them and exits with status 2."""

from collections.abc import Iterable
from typing import Any


class CorpusdxError(Exception):
    """Something went wrong that the user can mend; the message says how."""


class InputError(CorpusdxError):
    """A file cannot be read. `cause` says why and, where it helps, what to do."""

    def __init__(self, file: str, line: int | None, cause: str) -> None:
        super().__init__(f"{file}, line {line}: {cause}" if line else f"{file}: {cause}")
        self.file, self.line, self.cause = file, line, cause

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.file, self.line, self.cause)


def nearest(word: str, choices: Iterable[str]) -> str:
    """A sentence that names the likeliest meant of `choices`, or else lists them."""
    import difflib

    known = sorted(choices)
    if close := difflib.get_close_matches(word, known, n=1):
        return f"Did you mean {close[0]!r}?"
    if not known:
        return "There are none."
    return f"Choose from: {', '.join(known[:30])}{', ...' if len(known) > 30 else ''}."
