"""A file of a pile as a stream: local or on S3, and plain, gzipped or packed with zstd."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from typing import IO

import pyarrow as pa

from corpusdx_ingest._files import Source, is_remote

_CODECS = {b"\x1f\x8b": "gzip", b"\x28\xb5\x2f\xfd": "zstd"}
_BUFFER = 2**18


@dataclass(frozen=True)
class PileSource(Source):
    """It is read just once, so its encoding is told from its start. No size is too large."""

    _open_files: list[IO[bytes]] = field(default_factory=list, compare=False)

    @contextmanager
    def packed(self) -> Iterator[IO[bytes]]:
        """The bytes as they are stored."""
        with self.path.open("rb") as stream:
            self._open_files.append(stream)
            try:
                yield stream
            finally:
                self._open_files.remove(stream)

    def position(self) -> int:
        """How many of the stored bytes are read, while the file is open."""
        return max((stream.tell() for stream in self._open_files if not stream.closed), default=0)

    @cached_property
    def codec(self) -> str | None:
        with self.packed() as stream:
            start = stream.read(4)
        return next((name for magic, name in _CODECS.items() if start.startswith(magic)), None)

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        with self.packed() as stream:
            if self.codec:
                yield io.BufferedReader(pa.CompressedInputStream(stream, self.codec), _BUFFER)
            else:
                yield io.BufferedReader(stream, _BUFFER) if is_remote(self.path) else stream  # type: ignore[type-var]

    @cached_property
    def encoding(self) -> str:
        expected = self._expected_encoding()
        # The last character of the head may be cut.
        is_legacy = expected == "utf-8" and "\ufffd" in self.head()[:-1]
        return self._legacy_encoding() if is_legacy else expected

    @contextmanager
    def open_leniently(self, encoding: str) -> Iterator[IO[str]]:
        """The text as a stream, in which a byte that cannot be decoded becomes a lone surrogate."""
        with self.open() as stream:
            yield io.TextIOWrapper(stream, encoding, "surrogateescape")

    def unicode_encoding(self) -> str:
        """UTF-8, UTF-16 or UTF-32, which is all that JSON allows."""
        return self._expected_encoding()
