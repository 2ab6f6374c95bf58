"""Formats values for display. `scripts/formats.js` gives the same text on the page."""

from decimal import ROUND_HALF_UP, Decimal
from typing import Any

from corpusdx_dashboard._data import Row

NOT_APPLICABLE = "n/a"
_PLACES = {"count": 0, "decimal": 2, "ratio": 3, "number": 2, "percent": 1, "plain": 1}


def is_number(column: Row) -> bool:
    return column["format"] in _PLACES


def number(value: float, kind: str) -> str:
    """Format a number, rounding half up. One that would round to 0 or 100% is shown as `<0.1` or `>99.9`."""
    exact = Decimal(repr(value)) * (100 if kind == "percent" else 1)
    step = Decimal(1).scaleb(-_PLACES[kind])
    rounded = exact.quantize(step, ROUND_HALF_UP)
    if exact > 0 and rounded == 0:
        text = f"<{step}"
    elif kind == "percent" and exact < 100 and rounded == 100:
        text = ">99.9"
    else:
        text = format(rounded, "f" if kind == "plain" else ",f")
    if kind in ("number", "plain"):
        text = text.rstrip("0").rstrip(".")
    return text + "%" * (kind == "percent")


def shown(value: Any, column: Row) -> str:
    if value is None:
        return str(column.get("blank", NOT_APPLICABLE))
    if is_number(column):
        return number(value, column["format"])
    named = column.get("names", {}).get(value, value)
    return str(named).lower() if isinstance(named, bool) else str(named)
