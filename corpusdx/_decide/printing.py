"""Formatting shared by the text output of the decision tools."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from corpusdx._base import to_table

SHOWN = 5
"""How many rows of a long list are printed; JSON has them all."""
_FATES = {
    "counted": "counted",
    "repeated": "listed before",
    "merged": "listed before under another id",
    "no_concept": "NIL or no id at all",
    "no_metadata": "without metadata",
}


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


def account(about: Mapping[str, Any] | None, ids: str) -> str:
    """What became of the entries of a list of ids; empty if there is no list, or each entry counts once."""
    if not about or not (counts := about["account"]) or not (about["not_counted"] or counts["extra"]):
        return ""
    fates = "; ".join(f"{counts[fate]:,} {words}" for fate, words in _FATES.items() if counts.get(fate))
    extra = f" Entries that hold several ids add {counts['extra']:,}." if counts["extra"] else ""
    return f"Of the {about['listed']:,} {ids} listed: {fates}.{extra}"


def paragraphs(parts: Iterable[str]) -> str:
    return "\n\n".join(part for part in parts if part)
