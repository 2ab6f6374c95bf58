"""The result of a check, for people to read."""

from collections import Counter
from collections.abc import Mapping
from itertools import groupby
from textwrap import indent
from typing import Any

from corpusdx._base import to_table

_ORDER = ("pass", "accepted", "warn", "fail")
_VERDICTS = {"pass": "Passed", "warn": "Passed with warnings", "fail": "Failed"}


def as_text(result: Mapping[str, Any]) -> str:
    """List each corpus's checks with the worst last, so that failures end the output."""
    lines = []
    for corpus, checks in groupby(result["checks"], key=lambda check: check["corpus"]):
        lines += [corpus] if corpus else []
        for check in sorted(checks, key=lambda check: _ORDER.index(check["status"])):
            lines.append(f"  {check['status'].upper():<8}  {check['check']}: {check['message']}")
            if check["rows"] and check["check"] != "limit":
                lines.append(indent(to_table(check["rows"]), " " * 12))
            if check["check"] != "limit" and (more := check["row_count"] - len(check["rows"])):
                lines.append(f"{'':12}... and {more:,} more; --max-rows lists them.")
        lines.append("")
    counts = Counter(check["status"] for check in result["checks"])
    tally = ", ".join(f"{counts[status]} {status}" for status in _ORDER if counts[status])
    return "\n".join([*lines, f"{_VERDICTS[result['status']]} ({tally}; {result['convention']} convention)."])
