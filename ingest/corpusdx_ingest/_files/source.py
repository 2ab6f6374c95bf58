"""One input file, plain or gzipped, as bytes or as text in whatever encoding it was saved."""

import codecs
import gzip
import io
import json
import os
import zlib
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path
from typing import IO, Any

from corpusdx_ingest._base import CorpusdxError, Finding, InputError, limits

StrPath = str | os.PathLike[str]

_BLOCK = 2**20
_HEAD = 2**16
_WITH_BYTE_ORDER_MARK = ("utf-8-sig", "utf-16", "utf-32")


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


def check_encoding(name: str) -> str:
    """Python's name for a text encoding that a user has named."""
    try:
        "a".encode(name)
    except (LookupError, ValueError):
        raise CorpusdxError(f"There is no encoding {name!r}. Give one such as utf-8 or iso-8859-7.") from None
    return codecs.lookup(name).name


@dataclass(frozen=True)
class Source:
    """A file to read. A gzipped file is unpacked as it is read."""

    path: Path
    """Where the bytes are; for a member of an archive, a temporary place."""
    name: str
    """What messages and tables call the file."""
    given_encoding: str | None = field(default=None, kw_only=True)
    """The encoding that the user has named. A byte-order mark overrides it."""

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
        return self._head_bytes.decode(self._expected_encoding(), "replace")

    def _expected_encoding(self) -> str:
        # The standard library tells UTF-16 and UTF-32 from UTF-8, with or without a byte-order mark.
        unicode = json.detect_encoding(self._head_bytes)
        return unicode if unicode in _WITH_BYTE_ORDER_MARK else self.given_encoding or unicode

    @cached_property
    def encoding(self) -> str:
        """The codec of the text. Raises `InputError` if some of the file is not valid in it."""
        encoding = self._expected_encoding()
        line = self._undecodable_line(encoding)
        if line and encoding == "utf-8" and not self.given_encoding:
            encoding = self._legacy_encoding()
            line = self._undecodable_line(encoding)
        if line:
            cause = (
                f"not valid {encoding} text: the file is binary, cut off, mixes encodings or is in another. "
                "Save it as UTF-8, or name its encoding with --encoding."
            )
            raise InputError(self.name, line, cause)
        return encoding

    def _legacy_encoding(self) -> str:
        """The encoding of the first line that is not ASCII. It is UTF-8 in a UTF-8 file with later damage."""
        from bs4.dammit import EncodingDetector, UnicodeDammit

        with self.open() as stream:
            sample = next(line for line in iter(partial(stream.readline, _BLOCK), b"") if not line.isascii())
        allowed = ["utf-8", EncodingDetector.find_declared_encoding(self._head_bytes) or "utf-8", "cp1252"]
        # Editors save XML as Windows-1252 and leave these in its declaration.
        stale = ["iso-8859-1", "latin-1", "latin1", "utf-16", "utf-32"]
        found = UnicodeDammit(sample, user_encodings=allowed, exclude_encodings=stale).original_encoding
        return found if found in allowed else "utf-8"

    def _undecodable_line(self, encoding: str) -> int | None:
        decoder, line = codecs.getincrementaldecoder(encoding)(), 1
        with self._open_again() as stream:
            try:
                while block := stream.read(_BLOCK):
                    decoder.decode(block)
                decoder.decode(b"", final=True)
            except UnicodeError:
                decoder.reset()
            else:
                return None
        with self.open() as stream, suppress(UnicodeError):
            while piece := stream.readline(_BLOCK):
                line += decoder.decode(piece).count("\n")
        return line

    def _open_again(self) -> AbstractContextManager[IO[bytes]]:
        # Opening a small file once more would take longer than parsing it.
        return io.BytesIO(self._head_bytes) if len(self._head_bytes) < _HEAD else self.open()

    @contextmanager
    def open_text(self, newline: str | None = None) -> Iterator[IO[str]]:
        """The file's text, as a stream. `newline` is as for `open`."""
        with self._open_again() as stream:
            yield io.TextIOWrapper(stream, self.encoding, newline=newline)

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
                name = self.name.removesuffix(self.path.name) + candidate
                return Source(path, name, given_encoding=self.given_encoding)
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


def encoding_findings(source: Source) -> list[Finding]:
    """A finding that names the encoding, if the file has been read as text and is not UTF-8."""
    encoding = vars(source).get("encoding", "utf-8")
    if encoding in ("utf-8", "utf-8-sig"):
        return []
    if encoding == "cp1252" and not source.given_encoding:
        message = "Not UTF-8, so read as Windows-1252. If that is wrong, name the encoding with --encoding."
        return [Finding("encoding", "warning", message, source.name)]
    return [Finding("encoding", "info", f"Read as {encoding}.", source.name)]
