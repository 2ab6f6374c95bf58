"""Typed access to the objects of JSON, Parquet and XML files, with errors that name file and line."""

import re
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any

from corpusdx_ingest._base import InputError
from corpusdx_ingest._formats._messages import quote

_WHOLE_NUMBER = re.compile(r"\s*[-+]?\d{1,18}\s*", re.ASCII)

LINE = object()
"""The key under which a record may give its own line."""


def as_text(value: Any) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None else str(value)


@dataclass(slots=True)
class Record:
    """An object of the file. A missing or null field is an empty one."""

    fields: dict[Any, Any]
    file: str
    line: int | None

    def wrong(self, cause: str) -> InputError:
        return InputError(self.file, self.line, cause)

    def _mistyped(self, key: str, value: Any, expected: str) -> InputError:
        return self.wrong(f"`{key}` must be {expected}, not {quote(as_text(value))}.")

    def text(self, key: str) -> str:
        value = self.fields.get(key, "")
        if isinstance(value, str):
            return value
        if isinstance(value, list | dict):
            raise self._mistyped(key, value, "text")
        return as_text(value)

    def number(self, key: str, value: Any) -> int:
        """`value`, found under `key`, as a whole number."""
        if type(value) is int and abs(value) < 10**18:
            return value
        if not _WHOLE_NUMBER.fullmatch(text := as_text(value)):
            raise self._mistyped(key, value, "a whole number")
        return int(text)

    def integer(self, key: str) -> int | None:
        value = self.fields.get(key)
        return None if value in (None, "") else self.number(key, value)

    def mapping(self, key: str) -> dict[str, Any]:
        value = self.fields.get(key) or {}
        if not isinstance(value, dict):
            raise self._mistyped(key, value, "an object")
        return value

    def values(self, key: str) -> list[Any]:
        """The field's items; a lone value is a list of one."""
        value = self.fields.get(key)
        return value if isinstance(value, list) else [] if value is None else [value]

    def records(self, key: str) -> list["Record"]:
        if not (items := self.fields.get(key)):
            return []
        if isinstance(items, dict) and all(isinstance(column, list) for column in items.values()):
            # Hugging Face's `Sequence` stores a list of objects as an object of lists.
            items = [dict(zip(items, row, strict=True)) for row in zip_longest(*items.values())]
        if not isinstance(items, list) or not all(isinstance(item, dict) for item in items):
            raise self._mistyped(key, items, "a list of objects")
        return [Record(item, self.file, item.get(LINE, self.line)) for item in items]

    def key_names(self) -> str:
        return quote(", ".join(key for key in self.fields if isinstance(key, str)))
