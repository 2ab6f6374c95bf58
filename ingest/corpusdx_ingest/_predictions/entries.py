"""Cuts a JSON, Parquet or CSV file of predictions into entries: what it says of one document."""

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from corpusdx_ingest._base import InputError
from corpusdx_ingest._files import Source, find_table
from corpusdx_ingest._formats import (
    NAMES,
    as_text,
    candidates,
    is_columnar,
    pick,
    plain,
    quote,
    records,
    whole_number,
)
from corpusdx_ingest._predictions.gold_texts import GoldTexts

_OUTPUTS = ("predictions", "prediction", "preds", "pred", "predicted", "output", "outputs", "results")
_PREDICTED = (*_OUTPUTS, "predictedentities", "predictedtags", "predtags", "predictedlabels", "predlabels")
_LISTS = (*_PREDICTED, *NAMES["spans"], *NAMES["tags"], "strings", "answer", "response", "result")
_WRAPPERS = (*_OUTPUTS, "data", "documents", "docs", "rows", "records")
_TEXTS = ("text", "content", "fulltext", "documenttext", "sentence", "passage", "input", "inputs")
_COLUMNS = (
    "start",
    "end",
    "begin",
    "mention",
    "label",
    "type",
    "id",
    "pmid",
    "document_id",
    "doc_id",
    "text",
)
_SPACE = re.compile(r"\s*")
_FENCE = re.compile(r"\A\s*```\w*|```\s*\Z")


@dataclass
class Entry:
    file: str
    line: int | None
    items: list[Any] | None = None
    """The predictions as the file gives them; None if no field holds any."""
    id: str | None = None
    text: str | None = None
    tokens: list[Any] | None = None
    is_row: bool = False
    """Whether it is one prediction, so that a document may have many such entries."""
    key: str | None = None
    """The field that the items come from."""

    @property
    def is_named_as_predicted(self) -> bool:
        """Whether the field's name says so. A corpus reader would take the gold's field beside it."""
        return plain(self.key or "") in _PREDICTED

    def wrong(self, cause: str) -> InputError:
        return InputError(self.file, self.line, cause)


def _json_values(source: Source) -> Iterator[tuple[int, Any]]:
    text, decoder, at, line = source.text(), json.JSONDecoder(), 0, 1
    while (start := _SPACE.match(text, at).end()) < len(text):  # type: ignore[union-attr]
        line += text.count("\n", at, start)
        try:
            value, at = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            raise InputError(source.name, error.lineno, f"this is not valid JSON: {error.msg}.") from None
        except (RecursionError, ValueError):
            raise InputError(
                source.name, line, "the JSON is nested too deeply, or a number is too long."
            ) from None
        yield line, value
        line += text.count("\n", start, at)


def decoded(value: Any) -> Any:
    """A list or object that was saved as a string of JSON, perhaps in a model's code fence."""
    if isinstance(value, str):
        with suppress(ValueError, RecursionError):
            if isinstance(inner := json.loads(_FENCE.sub("", value)), list | dict):
                return inner
    return value


def _labelled(by_label: Mapping[str, Any]) -> list[Any]:
    return [
        {"label": label, **(item if isinstance(item, dict) else {"mention": item})}
        for label, items in by_label.items()
        for item in (items if isinstance(items, list) else [items])
        if item is not None
    ]


def _first(names: tuple[str, ...], fields: Mapping[str, Any]) -> str | None:
    keys = {plain(key): key for key in fields}
    return next((keys[name] for name in names if name in keys), None)


class Entries:
    """Reads the entries of files."""

    def __init__(self, gold: GoldTexts, options: Mapping[str, Any]) -> None:
        self._gold, self._options = gold, options
        self._named: Mapping[str, str] = options.get("fields") or {}

    def _id(self, fields: Mapping[str, Any]) -> str | None:
        keys = candidates("document", fields, self._options)
        # Beside a document's id, `id` numbers the rows, and may equal another document's by chance.
        if keys and plain(keys[0]) in ("documentid", "docid"):
            keys = keys[:1]
        values = (fields[key] for key in keys)
        names = [
            name
            for value in values
            if isinstance(value, str | int | float) and (name := as_text(value).strip())
        ]
        return next((name for name in names if name in self._gold), next(iter(names), None))

    def _text(self, fields: Mapping[str, Any]) -> str | None:
        key = pick("text", fields, self._options) if "text" in self._named else _first(_TEXTS, fields)
        parts = [fields[key]] if key else [fields[name] for name in ("title", "abstract") if name in fields]
        return " ".join(part for part in parts if isinstance(part, str)) or None

    def _list_key(self, fields: Mapping[str, Any]) -> str | None:
        for role in ("spans", "tags"):
            if role in self._named:
                return pick(role, fields, self._options)
        if lists := {key: one for key, one in fields.items() if isinstance(decoded(one), list | dict)}:
            return _first(_LISTS, lists) or _first(_PREDICTED, fields)
        return _first((*_PREDICTED, "entities", "spans", "mentions", "answer", "response"), fields)

    def _is_row(self, fields: Mapping[str, Any]) -> bool:
        if pick("start", fields, self._options):
            return True
        scalars = {key: value for key, value in fields.items() if isinstance(value, str)}
        mention = pick("mention", scalars, self._options) or _first(("entity",), scalars)
        if mention and plain(mention) == "text" and any(isinstance(one, list) for one in fields.values()):
            return False
        return bool(mention) and self._list_key(fields) is None

    def _text_of_row(self, row: Mapping[str, Any]) -> str | None:
        """The field with the document's text. A field named `text` more often holds the mention."""
        if not (key := _first(_TEXTS, row)):
            return None
        if others := [one for one in candidates("mention", row, self._options) if one != key]:
            return key if row[others[0]] != row[key] else None
        start, end = (
            whole_number(row.get(pick(role, row, self._options) or "")) for role in ("start", "end")
        )
        if start is None or end is None:
            return None
        return key if len(as_text(row[key])) >= max(end, 2 * (end - start) + 1) else None

    def _entry(self, value: Any, file: str, line: int | None) -> Entry:
        entry = Entry(file, line)
        if not isinstance(value, dict):
            entry.items = self._items(value, entry)
            return entry
        entry.id = self._id(value)
        if self._is_row(value):
            ids = [
                key for key in candidates("document", value, self._options) if as_text(value[key]) == entry.id
            ]
            row = {key: one for key, one in value.items() if key not in ids[:1]}
            if key := self._text_of_row(row):
                entry.text = as_text(row.pop(key))
            entry.items, entry.is_row = [row], True
            return entry
        entry.text = self._text(value)
        tokens = _first(("tokens", "words"), value)
        entry.tokens = value[tokens] if tokens and isinstance(value[tokens], list) else None
        if key := self._list_key(value):
            entry.key, entry.items = key, self._items(value[key], entry)
        elif by_label := {key: one for key, one in value.items() if isinstance(one, list) and key != tokens}:
            entry.items = _labelled(by_label)
        return entry

    def _items(self, value: Any, entry: Entry) -> list[Any]:
        value = decoded(value)
        if isinstance(value, dict):
            key = _first(_LISTS, value) if len(value) == 1 else None
            if key:
                return self._items(value[key], entry)
            if pick("start", value, self._options) and all(isinstance(one, list) for one in value.values()):
                return [dict(zip(value, row, strict=False)) for row in zip(*value.values(), strict=False)]
            return [value] if self._is_row(value) else _labelled(value)
        if value is None or value == "":
            return []
        if not isinstance(value, list):
            raise entry.wrong(f"expected a list of predictions, not {quote(as_text(value))}.")
        return value

    def _of_json(self, source: Source) -> list[Entry]:
        values: list[tuple[int | None, Any]] = list(_json_values(source))
        if len(values) == 1:
            line, whole = values[0]
            if isinstance(whole, dict) and self._id(whole) is None:
                if self._gold.keys() & whole.keys() or all(map(str.isdecimal, whole)):
                    entries = [self._entry(one, source.name, None) for one in whole.values()]
                    for entry, name in zip(entries, whole, strict=True):
                        entry.id = name
                    return entries
                if (key := _first(_WRAPPERS, whole)) and self._text(whole) is None:
                    whole = whole[key]
            if isinstance(whole, list):
                is_one_list = not any(
                    isinstance(one, list)
                    or (isinstance(one, dict) and (self._id(one) or not self._is_row(one)))
                    for one in whole
                )
                values = [(line, whole)] if is_one_list else [(None, one) for one in whole]
        return [self._entry(value, source.name, line) for line, value in values]

    def of(self, source: Source) -> list[Entry] | None:
        """The entries of a file; None if it holds no records."""
        entries = self._of(source)
        if entries and any(one.items is not None and not one.is_row for one in entries):
            # Where other records have a list, one without it is a document with no predictions.
            for one in entries:
                if one.is_row and one.items and not pick("start", one.items[0], self._options):
                    one.text = one.text or self._text(one.items[0])
                    one.items, one.is_row = ([], False) if one.text else (one.items, True)
                one.items = one.items or []
        return entries

    def _of(self, source: Source) -> list[Entry] | None:
        if is_columnar(source):
            return [self._entry(row.fields, row.file, row.line) for row in records(source)]
        head = source.head()
        if re.match(r'\s*(\{\s*["}]|\[\s*([\[\]{"]|null))', head):
            return None if '"infons"' in head else self._of_json(source)
        named = [name.lower() for name in self._named.values()]
        if head.lstrip().startswith("<") or not (table := find_table(source, [*named, *_COLUMNS])):
            return None
        if not pick("document", table.columns, self._options):
            return None
        return [self._entry(row.cells, source.name, row.line) for row in table]
