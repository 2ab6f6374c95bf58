"""One input file, plain or gzipped, as bytes or as text in whatever encoding it was saved."""

import codecs
import gzip
import hashlib
import io
import os
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import IO, Any

from corpusdx_ingest._base import InputError, limits

StrPath = str | os.PathLike[str]

_BLOCK = 2**20
_HEAD = 2**16
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


class _Gunzipped(io.RawIOBase):
    def __init__(self, packed: IO[bytes], name: str, packed_bytes: int) -> None:
        self._stream, self._name = gzip.GzipFile(fileobj=packed), name
        self._left = limits.expansion(packed_bytes)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        try:
            count = self._stream.readinto(buffer)
        except (EOFError, gzip.BadGzipFile, zlib.error) as error:
            cause = f"the gzip data is cut off or damaged ({error}). Copy or download the file again."
            raise InputError(self._name, None, cause) from None
        self._left -= count
        if self._left < 0:
            cause = (
                f"unpacks to more than {limits.EXPANSION_RATIO} times its size, which is the limit. "
                "If that is right, unpack it first."
            )
            raise InputError(self._name, None, cause)
        return count


def _announced_encoding(head: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if head.startswith(mark):
            return encoding
    # Mostly-ASCII text in UTF-16 has a zero in every other byte.
    sample = head[:512]
    even, odd, half = sample[0::2].count(0), sample[1::2].count(0), len(sample) / 2
    if sample[:16].count(0) < min(half, 8) / 2:
        return None
    if odd > 0.6 * half and even < 0.1 * half:
        return "utf-16-le"
    if even > 0.6 * half and odd < 0.1 * half:
        return "utf-16-be"
    return None


@dataclass(frozen=True)
class Source:
    """A file to read. Gzip is undone unseen."""

    path: Path
    """Where the bytes are; for a member of an archive, a temporary place."""
    name: str
    """What messages and tables call the file."""

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        """The file's bytes, as a stream."""
        try:
            stream = self.path.open("rb")
        except OSError as error:
            raise InputError(self.name, None, f"cannot be read: {error.strerror}.") from None
        with stream:
            if stream.peek(2)[:2] == b"\x1f\x8b":
                yield io.BufferedReader(_Gunzipped(stream, self.name, self.path.stat().st_size), _HEAD)
            else:
                yield stream

    @cached_property
    def _head_bytes(self) -> bytes:
        with self.open() as stream:
            return stream.read(_HEAD)

    def head(self) -> str:
        """The first 64 KB as text, for detecting a format. Bytes that cannot be decoded are replaced."""
        return self._head_bytes.decode(_announced_encoding(self._head_bytes) or "utf-8", "replace")

    @cached_property
    def encoding(self) -> str:
        """The codec of the text: by its byte-order mark, else UTF-8 if it is valid, else Windows-1252."""
        announced = _announced_encoding(self._head_bytes)
        if announced and announced != "utf-8-sig":
            return announced
        if len(self._head_bytes) < _HEAD and self._head_bytes.isascii():
            return "utf-8"
        decoder, valid, has_utf8 = codecs.getincrementaldecoder("utf-8")(), True, False
        with self.open() as stream:
            while block := stream.read(_BLOCK):
                if block.isascii() and not decoder.getstate()[0]:
                    continue
                try:
                    decoder.decode(block)
                    has_utf8 = True
                except UnicodeDecodeError:
                    valid = False
                    has_utf8 = has_utf8 or _mostly_utf8(block)
                    break
        if valid and not decoder.getstate()[0]:
            return announced or "utf-8"
        if has_utf8 or announced:
            raise self._undecodable("utf-8")
        return "cp1252"

    def _undecodable(self, encoding: str) -> InputError:
        decoder, line = codecs.getincrementaldecoder(encoding)(), 1
        with self.open() as stream:
            try:
                while piece := stream.readline(_BLOCK):
                    line += decoder.decode(piece).count("\n")
            except UnicodeError:
                pass
        cause = (
            f"not valid {encoding} text: the file is binary, cut off, or mixes encodings. Save it as UTF-8."
        )
        return InputError(self.name, line, cause)

    @contextmanager
    def open_text(self, newline: str | None = None) -> Iterator[IO[str]]:
        """The file's text, as a stream. `newline` is as for `open`."""
        # Opening a small file once more would take longer than parsing it.
        with io.BytesIO(self._head_bytes) if len(self._head_bytes) < _HEAD else self.open() as stream:
            try:
                yield io.TextIOWrapper(stream, self.encoding, newline=newline)
            except UnicodeError:
                raise self._undecodable(self.encoding) from None

    def _lines_before(self) -> int:
        return 0

    def lines(self) -> Iterator[tuple[int, str]]:
        """Each line with its number, from 1, and without its line end (LF, CRLF or CR)."""
        number, rest = self._lines_before(), ""
        with self.open_text(None) as stream:
            while block := stream.read(_BLOCK):
                *whole, last = block.split("\n")
                if len(rest) + len(whole[0] if whole else last) > limits.LINE_CHARACTERS:
                    cause = f"the line is longer than the limit of {limits.LINE_CHARACTERS:,} characters."
                    raise InputError(self.name, number + 1, cause)
                if whole:
                    whole[0], rest = rest + whole[0], ""
                    yield from enumerate(whole, number + 1)
                    number += len(whole)
                rest += last
        if rest:
            yield number + 1, rest

    def text(self) -> str:
        """The whole text of a file that holds one document, with its line ends as they are."""
        blocks, length = [], 0
        with self.open_text("") as stream:
            while length <= limits.DOCUMENT_CHARACTERS and (block := stream.read(_HEAD)):
                blocks.append(block)
                length += len(block)
        if length > limits.DOCUMENT_CHARACTERS:
            cause = f"the text is longer than the limit of {limits.DOCUMENT_CHARACTERS:,} characters."
            raise InputError(self.name, None, cause)
        return "".join(blocks)

    def sibling(self, file_name: str) -> "Source | None":
        """The file of that name in the same folder, gzipped or not, if there is one."""
        for candidate in (file_name, file_name + ".gz"):
            if (path := self.path.parent / candidate).is_file():
                return Source(path, self.name.removesuffix(self.path.name) + candidate)
        return None


@dataclass(frozen=True)
class SourcePart(Source):
    """Whole lines of a plain UTF-8 file: the bytes from `start` to before `end`."""

    start: int
    end: int
    first_line: int

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        with super().open() as stream:
            stream.seek(self.start)
            yield io.BytesIO(stream.read(self.end - self.start))

    @cached_property
    def encoding(self) -> str:
        return "utf-8" if self.start else "utf-8-sig"

    def _lines_before(self) -> int:
        return self.first_line - 1


def _mostly_utf8(block: bytes) -> bool:
    """Windows-1252 text seldom holds a valid multi-byte sequence; damaged UTF-8 holds many."""
    text = block.decode("utf-8", "replace")
    invalid = text.count("\ufffd")
    return len(text) - len(text.encode("ascii", "ignore")) - invalid >= invalid


def sha256(path: Path) -> str:
    digest = hashlib.sha256()
    with path.open("rb", buffering=0) as stream:
        while block := stream.read(2**16):
            digest.update(block)
    return digest.hexdigest()
