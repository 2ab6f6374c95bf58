"""Unpacking zip and tar archives safely into one folder. They are recognised by content, not by name."""

import bz2
import errno
import lzma
import posixpath
import stat
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from typing import IO, Any

from corpusdx_ingest._base import InputError, limits, log
from corpusdx_ingest._files.source import Source

_DAMAGE = (
    tarfile.TarError,
    zipfile.BadZipFile,
    EOFError,
    zlib.error,
    lzma.LZMAError,
    RuntimeError,
    ValueError,
)
_LONGEST_LINK = 4096
_WAREHOUSE = (".duckdb", ".duckdb.wal", ".duckdb.tmp", ".duckdb.lock")
_BACKUP = ("~", ".bak")
_OFFICE = (".docx", ".xlsx", ".pptx", ".odt", ".ods", ".jar")


def is_ignored(name: str) -> bool:
    """Whether this names a hidden file, a backup, a warehouse or an operating system's own file."""
    is_leftover = name.endswith(_WAREHOUSE) or name.endswith(_BACKUP)
    return is_leftover or name.startswith(".") or name in ("__MACOSX", "Thumbs.db", "desktop.ini")


def _damaged(source: Source, error: Exception) -> InputError:
    return InputError(
        source.name, None, f"the archive is cut off or damaged ({error}). Copy or download it again."
    )


def _start(source: Source) -> bytes:
    # Not `Source.head`, which would keep 64 KB in memory for every file of a folder.
    with source.open() as stream:
        return stream.read(tarfile.BLOCKSIZE)


@contextmanager
def _tar_stream(source: Source) -> Iterator[IO[bytes]]:
    """The decompressed bytes. tarfile's own decompression has no size limit and reads one stream only."""
    head = _start(source)
    with source.open() as stream:
        if head[:3] == b"BZh" and head[4:10] == b"1AY&SY":
            with bz2.BZ2File(stream) as unpacked:
                yield unpacked
        elif head[:6] == b"\xfd7zXZ\0":
            with lzma.LZMAFile(stream) as expanded:
                yield expanded
        else:
            yield stream


class _Member(tarfile.TarInfo):
    def _proc_member(self, tar: tarfile.TarFile) -> Any:
        # tarfile reads these headers into memory whole.
        if self.type in (b"L", b"K", b"x", b"X", b"g") and self.size > limits.ARCHIVE_HEADER_BYTES:
            raise tarfile.ReadError(
                f"a header has over {limits.ARCHIVE_HEADER_BYTES:,} bytes, which is the limit"
            )
        return super()._proc_member(tar)  # type: ignore[misc]


def is_archive(source: Source) -> bool:
    head = _start(source)
    if head[:4] in (b"PK\x03\x04", b"PK\x05\x06"):
        return not source.name.lower().endswith(_OFFICE)
    if head[:3] == b"BZh" or head[:6] == b"\xfd7zXZ\0":
        try:
            with _tar_stream(source) as stream:
                head = stream.read(tarfile.BLOCKSIZE)
        except (*_DAMAGE, OSError) as error:
            raise _damaged(source, error) from None
    return head[257:263] in (b"ustar\0", b"ustar ")


class Allowance:
    """How much more an archive, with all the archives in it, may unpack to."""

    def __init__(self, source: Source) -> None:
        self._name = source.name
        self._bytes, self._members = limits.expansion(source.path.stat().st_size), limits.ARCHIVE_MEMBERS

    def spend(self, size: int = 0, members: int = 0) -> None:
        self._bytes -= size
        self._members -= members
        if self._members < 0:
            raise InputError(self._name, None, f"has more than {limits.ARCHIVE_MEMBERS:,} members.")
        if self._bytes < 0:
            cause = (
                f"unpacks to more than {limits.EXPANSION_RATIO} times its size, which is the limit. "
                "If that is right, unpack it first."
            )
            raise InputError(self._name, None, cause)


def _zip_members(source: Source) -> Iterator[tuple[str, IO[bytes] | str]]:
    with zipfile.ZipFile(source.path) as zipped:
        for entry in zipped.infolist():
            if not entry.filename.endswith(("/", "\\")):
                with zipped.open(entry) as stream:
                    if stat.S_ISLNK(entry.external_attr >> 16):
                        target = stream.read(_LONGEST_LINK).decode(errors="replace")
                        yield entry.filename, posixpath.join(posixpath.dirname(entry.filename), target)
                    else:
                        yield entry.filename, stream


def _tar_members(source: Source, allowance: Allowance) -> Iterator[tuple[str, IO[bytes] | str]]:
    with _tar_stream(source) as stream, tarfile.open(fileobj=stream, mode="r|", tarinfo=_Member) as tar:
        for member in tar:
            if member.isfile() and (content := tar.extractfile(member)):
                yield member.name, content
                # What was passed over has to be unpacked all the same, to reach the next member.
                allowance.spend(member.size - content.tell())
            elif member.islnk() or member.issym():
                start = posixpath.dirname(member.name) if member.issym() else ""
                yield member.name, posixpath.join(start, member.linkname)
            else:
                allowance.spend(members=1)
        # A tar file that is cut between two members ends without complaint, but also without its end mark.
        assert tar.fileobj is not None
        while block := tar.fileobj.read(2**20):
            allowance.spend(len(block))
        if tar.fileobj.tell() < tar.offset + tarfile.BLOCKSIZE:
            raise EOFError("no end mark")


def _inside(folder: Path, name: str) -> Path | None:
    member = PurePosixPath(name.replace("\\", "/"))
    is_outside = member.is_absolute() or ".." in member.parts or not (folder / member).is_relative_to(folder)
    return None if is_outside else folder / member


def _write(stream: IO[bytes], path: Path, allowance: Allowance) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as out:
        while block := stream.read(2**20):
            allowance.spend(len(block))
            out.write(block)


def unpack(
    source: Source,
    folder: Path,
    allowance: Allowance,
    wanted: Callable[[tuple[str, ...]], bool] | None = None,
) -> None:
    """Write the archive's files, or the `wanted` ones, under `folder`. A link to a member becomes a copy."""
    links: dict[Path, str] = {}
    members = _zip_members(source) if _start(source).startswith(b"PK") else _tar_members(source, allowance)
    try:
        for name, content in members:
            allowance.spend(members=1)
            if not (path := _inside(folder, name)):
                raise InputError(source.name, None, f"the member {name!r} points outside the archive.")
            parts = path.parts[len(folder.parts) :]
            if not parts or any(map(is_ignored, parts)) or (wanted and not wanted(parts)):
                continue
            if isinstance(content, str):
                links[path] = posixpath.normpath(content)
            else:
                _write(content, path, allowance)
    except _DAMAGE as error:
        raise _damaged(source, error) from None
    except (FileExistsError, IsADirectoryError, NotADirectoryError):
        raise InputError(source.name, None, f"{name!r} is both a file and a folder in the archive.") from None
    except OSError as error:
        # bz2 names no system error for bad data, and a bad offset in a zip is an invalid seek.
        if error.errno not in (None, errno.EINVAL):
            raise
        raise _damaged(source, error) from None
    for path, target in links.items():
        if (original := _inside(folder, target)) and original.is_file() and not path.exists():
            with original.open("rb") as stream:
                _write(stream, path, allowance)
        else:
            log.warning(
                "%s: the link %s leads to no file in the archive.", source.name, path.relative_to(folder)
            )
