"""Fills the sentence templates of `sentences.yml` with figures from the marts."""

import string
from typing import Any

from corpusdx_dashboard._data import Data, Row
from corpusdx_dashboard._formats import number
from corpusdx_dashboard._layout import read


class _Formatter(string.Formatter):
    """`{share:percent}` takes a number's format, and `{count:is|are}` agrees with the number."""

    def format_field(self, value: Any, format_spec: str) -> str:
        if "|" in format_spec:
            return format_spec.split("|")[0 if value == 1 else 1]
        return number(value, format_spec) if format_spec else str(value)


def sentences(data: Data) -> list[Row]:
    """Every corpus's sentences in every scope, worst first. A sentence without a scope holds in all."""
    found = []
    for kind, sentence in read("sentences").items():
        rows = data.extracts[sentence["extract"]].rows
        for row in sorted(rows, key=lambda row: -row.get(sentence.get("worst"), 0)):
            if all(row[name] == value for name, value in sentence.get("where", {}).items()):
                found.append(
                    {
                        "corpus": row["corpus"],
                        "scope": row.get("scope"),
                        "kind": kind,
                        "severity": sentence.get("severity", "info"),
                        "text": _Formatter().format(sentence["text"], **row),
                        "panel": sentence["panel"],
                        "picks": {name: row[name] for name in sentence.get("picks", ())}
                        | sentence.get("sets", {}),
                        "count": row.get(sentence.get("counts")),
                    }
                )
    return found
