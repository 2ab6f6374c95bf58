"""Streams the documents of a JSON or JSON Lines file, each with its line number."""

import io
import json
import re
from collections.abc import Callable, Generator, Iterator
from typing import IO, Any

from corpusdx_ingest._base import InputError, limits
from corpusdx_ingest._files import Source
from corpusdx_ingest._formats._records import Record

_WRAPPERS = ("documents", "PubTator3")
_BLOCK = 2**20
_LARGEST_BLOCK = 2**23
# A syntax error this near the buffer's end may only mean that the rest is not read yet.
_TOKEN = 32
_SPACE = re.compile(r"[\s\ufeff]*")
_FIRST_ITEM = re.compile(r"\[\s*+(.)")
_SURROGATE_ESCAPE = re.compile(r"\\u[dD][89a-fA-F]")
# Line breaks and tabs stand unescaped in some exports.
_DECODER = json.JSONDecoder(strict=False)


def starts_as_json(source: Source) -> bool:
    return re.match(r'\s*(?:\[\s*)*\{\s*"', source.head()) is not None


def describes_features(source: Source) -> bool:
    """Whether this is Hugging Face's `dataset_info.json`, which names a corpus's keys but holds no rows."""
    head = source.head()
    return '"features"' in head and re.search(r'"_type"\s*:\s*"Value"', head) is not None


def is_valid(source: Source) -> bool:
    """Whether the file is valid JSON or JSON Lines. A large one is assumed to be."""
    if len(head := source.head()) > 2**14:
        return True
    cursor = _Cursor(io.StringIO(head), source.name)
    try:
        while cursor.peek():
            cursor.value()
    except InputError:
        return False
    return True


def _is_too_deep(value: Any) -> bool:
    level = [value]
    for _ in range(limits.NESTING):
        level = [
            inner
            for outer in level
            for inner in (outer.values() if isinstance(outer, dict) else outer)
            if isinstance(inner, dict | list)
        ]
        if not level:
            return False
    return True


class _Cursor:
    def __init__(self, stream: IO[str], name: str) -> None:
        self._stream, self._name = stream, name
        self._buffer, self._at, self._counted, self._line = "", 0, 0, 1
        self._dropped = 0

    @property
    def position(self) -> int:
        return self._dropped + self._at

    def line(self) -> int:
        self._line += self._buffer.count("\n", self._counted, self._at)
        self._counted = self._at
        return self._line

    def wrong(self, cause: str) -> InputError:
        return InputError(self._name, self.line(), cause)

    def too_deep(self) -> InputError:
        return self.wrong(f"the JSON is nested deeper than the limit of {limits.NESTING} levels.")

    def check_size(self, characters: int, nodes: int = 0) -> None:
        if characters > limits.DOCUMENT_CHARACTERS or nodes > limits.RECORD_NODES:
            raise self.wrong(
                f"a record is larger than the limit of {limits.DOCUMENT_CHARACTERS:,} characters "
                f"or {limits.RECORD_NODES:,} values."
            )

    def _fill(self) -> bool:
        unread = len(self._buffer) - self._at
        self.check_size(unread, sum(self._buffer.count(mark, self._at) for mark in "[{,"))
        # Doubling keeps the retries few; the cap keeps one step from adding too many values.
        if not (more := self._stream.read(min(max(_BLOCK, unread), _LARGEST_BLOCK))):
            return False
        self.line()
        self._dropped += self._at
        self._buffer, self._at, self._counted = self._buffer[self._at :] + more, 0, 0
        return True

    def peek(self) -> str:
        """The next character that is not white space; empty at the end of the file."""
        while True:
            if space := _SPACE.match(self._buffer, self._at):
                self._at = space.end()
            if self._at < len(self._buffer) or not self._fill():
                return self._buffer[self._at : self._at + 1]

    def starts_with_string(self) -> bool:
        """Whether the first item of the array at the cursor is a string."""
        while not (first := _FIRST_ITEM.match(self._buffer, self._at)) and self._fill():
            pass
        return first is not None and first[1] == '"'

    def take(self, expected: str) -> str:
        if not (found := self.peek()) or found not in expected:
            wanted = " or ".join(map(repr, expected))
            raise self.wrong(f"not valid JSON, or cut off: expected {wanted}, found {found or 'the end'!r}.")
        self._at += 1
        return found

    def items(self, brackets: str) -> Iterator[None]:
        """Yield once before each item of the array or object at the cursor; the caller reads the item."""
        self.take(brackets[0])
        if self.peek() == brackets[1]:
            self._at += 1
            return
        yield
        while self.take("," + brackets[1]) == ",":
            yield

    def value(self) -> Any:
        self.peek()
        while True:
            try:
                value, end = _DECODER.raw_decode(self._buffer, self._at)
            except json.JSONDecodeError as error:
                is_open = error.msg.startswith("Unterminated") or error.pos > len(self._buffer) - _TOKEN
                if is_open and self._fill():
                    continue
                self._at = error.pos
                raise self.wrong(f"not valid JSON, or cut off: {error.msg.removesuffix(' at')}.") from None
            except RecursionError:
                raise self.too_deep() from None
            except ValueError:
                raise self.wrong("a number has thousands of digits.") from None
            if end < len(self._buffer) - _TOKEN or not self._fill():
                break
        start = self._at
        brackets = self._buffer.count("[", start, end) + self._buffer.count("{", start, end)
        if brackets > limits.NESTING and not isinstance(value, str) and _is_too_deep(value):
            raise self.too_deep()
        if _SURROGATE_ESCAPE.search(self._buffer, start, end):
            try:
                json.dumps(value, ensure_ascii=False).encode()
            except UnicodeError:
                raise self.wrong("a \\u escape gives half a character (a lone surrogate).") from None
        self._at = end
        return value


def _walk(cursor: _Cursor, name: str, depth: int) -> Iterator[Record]:
    if depth > limits.NESTING:
        raise cursor.too_deep()
    if cursor.peek() == "[":
        for _ in cursor.items("[]"):
            yield from _walk(cursor, name, depth + 1)
        return
    line, start, fields, is_wrapper = cursor.line(), cursor.position, {}, False
    for _ in cursor.items("{}"):
        if not isinstance(key := cursor.value(), str):
            raise cursor.wrong("not valid JSON: a key must be a string.")
        cursor.take(":")
        if key in _WRAPPERS and cursor.peek() in ("[", "{"):
            yield from _walk(cursor, name, depth + 1)
            is_wrapper, start = True, cursor.position
        else:
            fields[key] = cursor.value()
            cursor.check_size(cursor.position - start, len(fields))
    if not is_wrapper:
        yield Record(fields, name, line)


def documents(source: Source) -> Iterator[Record]:
    """Every object that stands at the top, in an array there, or under a `documents` or `PubTator3` key."""
    with source.open_text() as stream:
        cursor = _Cursor(stream, source.name)
        while cursor.peek():
            yield from _walk(cursor, source.name, 1)


Wrapped = Callable[[str, Any], bool]
"""Whether an item of the array under this key is a record. The key is empty for an object under its id."""


def _array(cursor: _Cursor, depth: int) -> Iterator[tuple[int, Any]]:
    """The items of an array, and of the arrays in it. One that starts with a string is itself an item."""
    if depth > limits.NESTING:
        raise cursor.too_deep()
    if cursor.starts_with_string():
        yield cursor.line(), cursor.value()
        return
    for _ in cursor.items("[]"):
        if cursor.peek() == "[":
            yield from _array(cursor, depth + 1)
        else:
            yield cursor.line(), cursor.value()


def _unwrap(cursor: _Cursor, is_record: Wrapped) -> Generator[tuple[int, Any], None, bool]:
    """The records inside an object, or else the object itself. Returns whether it held records."""
    line, start, fields, is_wrapper = cursor.line(), cursor.position, {}, False
    for _ in cursor.items("{}"):
        if not isinstance(key := cursor.value(), str):
            raise cursor.wrong("not valid JSON: a key must be a string.")
        cursor.take(":")
        if cursor.peek() == "[":
            items: list[Any] = []
            holds_records = False
            for _ in cursor.items("[]"):
                cursor.peek()
                at, item = cursor.line(), cursor.value()
                if holds_records := holds_records or is_record(key, item):
                    yield from ((at, one) for one in (*items, item))
                    is_wrapper, start, items = True, cursor.position, []
                else:
                    items.append(item)
                    cursor.check_size(cursor.position - start, len(items))
            fields[key] = items
        else:
            at, value = cursor.line(), cursor.value()
            if isinstance(value, dict) and is_record("", value):
                yield at, {"id": key, **value}
                is_wrapper, start = True, cursor.position
            else:
                fields[key] = value
        cursor.check_size(cursor.position - start, len(fields))
    if not is_wrapper:
        yield line, fields
    return is_wrapper


def values(source: Source, is_record: Wrapped) -> Iterator[tuple[int, Any]]:
    """Each record with its line: those at the top, in an array there, or inside an object there."""
    with source.open_text() as stream:
        cursor, may_wrap = _Cursor(stream, source.name), True
        while first := cursor.peek():
            if first == "[":
                yield from _array(cursor, 1)
            elif first == "{" and may_wrap:
                may_wrap = yield from _unwrap(cursor, is_record)
            else:
                yield cursor.line(), cursor.value()
