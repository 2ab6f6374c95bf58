"""Formatting shared by the text output of the decision tools."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from corpusdx._base import to_table

SHOWN = 5
"""How many rows of a long list are printed; JSON has them all."""


def figure(value: float | None) -> str:
    return "n/a" if value is None else f"{value:.4f}"


def percent(value: float | None) -> str:
    return "n/a" if value is None else f"{value:.1%}"


def heading(what: str, answer: Mapping[str, Any]) -> str:
    releases = "".join(f", {row['terminology']} {row['release']}" for row in answer.get("terminologies", ()))
    return f"{what} (scope {answer['scope']}, convention {answer['convention']}{releases})"


def table(title: str, rows: Sequence[Mapping[str, Any]], most: int | None = None) -> str:
    """A titled table of at most `most` rows; empty if there are no rows."""
    if not rows:
        return ""
    rest = f"\n... and {len(rows) - most:,} more, in --format json" if most and len(rows) > most else ""
    return f"{title}\n{to_table(rows[:most])}{rest}".lstrip("\n")


def paragraphs(parts: Iterable[str]) -> str:
    return "\n\n".join(part for part in parts if part)
