"""Recognises a span in a JSON value or a table's cell: its offsets, label, mention and identifiers."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from corpusdx_ingest._base import Annotation
from corpusdx_ingest._formats import bigbio
from corpusdx_ingest._formats._choices import field_option
from corpusdx_ingest._formats._field_names import (
    NAMES,
    candidates,
    given,
    is_identifier,
    label_by_resource,
    link_field,
    pick,
    plain,
)
from corpusdx_ingest._formats._messages import quote
from corpusdx_ingest._formats._records import Record, as_text
from corpusdx_ingest._ids import join_identifiers

Spans = list[tuple[int, int]]

_NUMBER = re.compile(r"\s*(-?\d{1,18})(?:[.,]0+)?\s*", re.ASCII)
_GROUPED = re.compile(r"\s*\d{1,3}(?:[,. \xa0\u202f'’]\d{3})+\s*", re.ASCII)
_NUMBERS = re.compile(r"[\s\[(]*+\d{1,18}(?:[\s\[\](),;:|–-]++\d{1,18})++[\s\]),;]*+", re.ASCII)
_DIGITS = re.compile(r"\d+")
_MAYBE_IDENTIFIERS = ("id", "entityid", "concept", "normalization")


def whole_number(value: Any) -> int | None:
    """The value as an offset, also where a spreadsheet wrote `12.0` or `1,204`; else None."""
    if type(value) is int:
        return value if abs(value) < 10**18 else None
    if type(value) is str and value.isdecimal() and len(value) < 19:
        return int(value)
    if not isinstance(value, str | float):
        return None
    text = as_text(value)
    if _GROUPED.fullmatch(text):
        return int("".join(_DIGITS.findall(text)))
    return int(number[1]) if (number := _NUMBER.fullmatch(text)) else None


def offsets(value: Any) -> Spans | None:
    """The fragments in `995-1004,1011-1021`, `[35::62]`, `[[0, 4]]`, or `{"begin": 0, "end": 4}`."""
    if isinstance(value, str):
        value = list(map(int, _DIGITS.findall(value))) if _NUMBERS.fullmatch(value) else None
    if isinstance(value, dict):
        if value and all(isinstance(column, list) for column in value.values()):
            return offsets(as_items(value))
        return _span_keys(value, {}).fragments(value)
    if not isinstance(value, list) or not value:
        return None
    if isinstance(value[0], list | dict):
        parts = [offsets(part) for part in value]
        return [span for part in parts for span in part or ()] if all(parts) else None
    numbers = [number for number in map(whole_number, value) if number is not None]
    is_paired = len(numbers) == len(value) and len(numbers) % 2 == 0
    return list(zip(numbers[::2], numbers[1::2], strict=True)) if is_paired else None


def as_items(value: Any) -> list[Any] | None:
    """The value as a list. Hugging Face's `Sequence` stores a list of objects as an object of lists."""
    if isinstance(value, dict) and all(isinstance(column, list) for column in value.values()):
        if len({len(column) for column in value.values()}) > 1:
            return None
        return [dict(zip(value, row, strict=True)) for row in zip(*value.values(), strict=True)]
    return value if isinstance(value, list) else None


class _SpanKeys(NamedTuple):
    """The keys of a span that is an object."""

    start: str | None
    end: str | None
    length: str | None
    offsets: list[str]
    label: str | None
    mentions: list[str]
    identifiers: list[str]
    maybe_identifiers: list[str]

    @classmethod
    def of(cls, keys: Iterable[str], options: Mapping[str, Any]) -> "_SpanKeys":
        keys = [key for key in keys if isinstance(key, str)]
        start, end, length, label = (
            pick(role, keys, options) for role in ("start", "end", "length", "label")
        )
        mentions = candidates("mention", keys, options)
        # `entity` is the label where nothing else is, as in Hugging Face's pipelines; else the mention.
        entity = next((key for key in keys if plain(key) == "entity"), None)
        if entity and not label and given("label", options) is None:
            label = entity
        elif entity and entity != label and given("mention", options) is None:
            mentions.append(entity)
        maybe = [key for key in keys if plain(key) in _MAYBE_IDENTIFIERS and not given("identifier", options)]
        is_named = given("start", options) is not None
        located = [] if is_named else candidates("offsets", keys, options)
        return cls(
            start, end, length, located, label, mentions, candidates("identifier", keys, options), maybe
        )

    def fragments(self, item: Mapping[str, Any]) -> Spans | None:
        for key in self.offsets:
            if found := offsets(item[key]):
                return found
        if self.start is None or (start := whole_number(item[self.start])) is None:
            return None
        if self.end is not None:
            return None if (end := whole_number(item[self.end])) is None else [(start, end)]
        length = None if self.length is None else whole_number(item[self.length])
        return None if length is None else [(start, start + length)]


@lru_cache(2**8)
def _keys_for(keys: tuple[str, ...], fields: tuple[tuple[str, str], ...]) -> _SpanKeys:
    return _SpanKeys.of(keys, {"fields": dict(fields)})


def _span_keys(item: Mapping[str, Any], options: Mapping[str, Any]) -> _SpanKeys:
    return _keys_for(tuple(item), tuple((options.get("fields") or {}).items()))


def _in_list(item: list[Any]) -> tuple[Spans, list[Any]] | None:
    """The offsets in a span such as `[0, 4, "Disease"]`, and its other values."""
    for at, value in enumerate(item[:6]):
        if isinstance(value, list) and (found := offsets(value)):
            return found, item[:at] + item[at + 1 :]
        start, end = whole_number(value), whole_number(item[at + 1]) if item[at + 1 :] else None
        if start is not None and end is not None:
            return [(start, end)], item[:at] + item[at + 2 :]
    return None


def is_span(item: Any, options: Mapping[str, Any]) -> bool:
    if isinstance(item, dict):
        return _span_keys(item, options).fragments(item) is not None
    return isinstance(item, list) and len(item) <= 6 and _in_list(item) is not None


def has_offsets(keys: Iterable[str]) -> bool:
    """Whether these are the names of a span's fields."""
    names = set(map(plain, keys))
    return not names.isdisjoint(NAMES["start"]) and not names.isdisjoint(NAMES["end"] + NAMES["length"])


class SpanParser:
    """Makes annotations of the spans of one file."""

    def __init__(self, options: Mapping[str, Any], sample: Iterable[tuple[str, list[Any]]] = ()) -> None:
        """`sample` has texts with their spans. It shows which place in a list holds the mention."""
        self._options = options
        self.names: dict[int, str] = {}
        """The names of numbered labels."""
        self.has_numbered_labels = False
        in_text: Counter[int] = Counter()
        lists = 0
        for text, items in sample:
            for item in items:
                if isinstance(item, list) and (found := _in_list(item)) and len(found[1]) > 1:
                    lists += 1
                    in_text.update(
                        at for at, one in enumerate(found[1]) if isinstance(one, str) and one in text
                    )
        self._mention_at = next((at for at, count in in_text.most_common(1) if 2 * count > lists), None)

    def _label(self, value: Any, record: Record) -> str:
        if isinstance(value, list | dict):
            raise record.wrong(
                f"a label must be text, not {quote(as_text(value))}. See {field_option('label')}."
            )
        if type(value) is int:
            self.has_numbered_labels = self.has_numbered_labels or value not in self.names
            return self.names.get(value, str(value))
        return as_text(value).strip()

    def _link(self, key: str, value: Any, record: Record) -> str | None:
        if not isinstance(value, list | dict):
            return link_field(key, as_text(value).strip())
        found = []
        for one in as_items(value) if as_items(value) is not None else [value]:  # type: ignore[union-attr]
            if isinstance(one, dict) and "db_id" in one:
                one = bigbio.identifier(Record(one, record.file, record.line))
            elif isinstance(one, dict) and (inner := pick("identifier", one, {}) or "id") in one:
                one = one[inner]
            if isinstance(one, list | dict):
                hint = f"Name another key with {field_option('identifier')}, or `none`."
                raise record.wrong(f"`{key}` holds no identifiers, but {quote(as_text(value))}. {hint}")
            found.append(link_field(key, as_text(one).strip()) or "")
        return join_identifiers(found)

    def _of_object(self, item: dict[str, Any], record: Record) -> list[Annotation] | None:
        keys = _span_keys(item, self._options)
        if (fragments := keys.fragments(item)) is None:
            return None
        mention = link = None
        for key in keys.mentions:
            value = item[key]
            if isinstance(value, list) and all(isinstance(part, str) for part in value):
                value = " ".join(value)
            if isinstance(value, str) and not (key in keys.offsets and offsets(value)):
                mention = value
                break
        for key in keys.identifiers:
            link = link or self._link(key, item[key], record)
        for key in keys.maybe_identifiers:
            if not link and isinstance(item[key], str) and is_identifier(item[key]):
                link = item[key]
        labels = item[keys.label] if keys.label else None
        is_part = item.get("is_part") is True
        return [
            Annotation(
                self._label(label, record) or label_by_resource(link),
                list(fragments), mention, link, record.line, is_part=is_part,
            )
            for label in (labels or [None] if isinstance(labels, list) else [labels])
        ]  # fmt: skip

    def _of_list(self, item: list[Any], record: Record) -> list[Annotation] | None:
        if not (found := _in_list(item)):
            return None
        fragments, rest = found
        mention = None
        if self._mention_at is not None and len(rest) > max(self._mention_at, 1):
            mention = as_text(rest.pop(self._mention_at))
        link = next((one for one in rest[1:] if isinstance(one, str) and one.strip()), None)
        return [
            Annotation(self._label(rest[0], record) if rest else "", fragments, mention, link, record.line)
        ]

    def annotations(self, items: Iterable[Any], record: Record) -> list[Annotation]:
        """One annotation for each label of each span. Offsets stay as the file gives them."""
        every = []
        for item in items:
            found = None
            if isinstance(item, dict):
                found = self._of_object(item, record)
            elif isinstance(item, list):
                found = self._of_list(item, record)
            if found is None:
                raise record.wrong(
                    f"{quote(as_text(item))} is no span: it needs a start and an end, as numbers."
                )
            every += found
        return every
