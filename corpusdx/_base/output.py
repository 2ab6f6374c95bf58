"""Rows as text: a table for the terminal, CSV, and JSON that every parser accepts."""

import csv
import io
import json
import math
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from typing import Any

_UNPRINTABLE = {code: repr(chr(code))[1:-1] for code in (*range(32), *range(127, 160))}


def _plain(value: Any) -> Any:
    if isinstance(value, Decimal):
        value = int(value) if value == value.to_integral_value() else float(value)
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    if isinstance(value, Mapping):
        return {str(key): _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    return value if value is None or isinstance(value, str | int) else str(value)


def to_json(value: Any, indent: int | None = 2) -> str:
    """JSON in which NaN and infinity are null."""
    return json.dumps(_plain(value), ensure_ascii=False, indent=indent, allow_nan=False)


def to_csv(columns: Sequence[str], rows: Iterable[Sequence[Any]]) -> str:
    out = io.StringIO()
    # The writer quotes only the line ends that it writes itself, so it must write both kinds.
    writer = csv.writer(out, lineterminator="\r\n")
    lines = []
    for row in (columns, *rows):
        writer.writerow(row)
        lines.append(out.getvalue()[:-2])
        out.seek(0)
        out.truncate()
    return "\n".join(lines)


def _cell(value: Any, float_format: str = "", integer_format: str = "") -> str:
    if value is None:
        return "n/a"
    if isinstance(value, float):
        text = format(value, float_format)
        # A share that is merely small must not read as none.
        return text if text.strip("-0.") or not value else format(value, ".4g")
    if type(value) is int:
        return format(value, integer_format)
    return str(value).translate(_UNPRINTABLE)


def to_table(
    rows: Sequence[Mapping[str, Any]],
    columns: Sequence[str] | None = None,
    float_format: str = ".4f",
    integer_format: str = "",
) -> str:
    """Rows as aligned columns, numbers to the right, NULL as n/a."""
    from tabulate import tabulate

    names = list(columns or (rows[0] if rows else ()))
    numeric = [
        all(row[name] is None or type(row[name]) in (int, float, Decimal) for row in rows) for name in names
    ]
    return tabulate(
        [[_cell(row[name], float_format, integer_format) for name in names] for row in rows],
        headers=[_cell(name) for name in names],
        disable_numparse=True,
        colalign=["right" if is_number else "left" for is_number in numeric] if rows else None,
    )
