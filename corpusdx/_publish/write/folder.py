"""Puts the written files in place. Only the unchanged files of an earlier `write` are replaced."""

import hashlib
import os
from collections.abc import Iterable
from pathlib import Path

from corpusdx._base import StrPath
from corpusdx._inputs import refuse_to_overwrite
from corpusdx._warehouse import Connection
from corpusdx_ingest import CorpusdxError, Source
from corpusdx_ingest._corpus import MANIFEST, written_splits
from corpusdx_ingest._files import sha256


def _files(path: Path) -> list[Path]:
    return sorted(file for file in path.rglob("*") if not file.is_dir()) if path.is_dir() else [path]


def checksum(path: Path) -> str:
    """The SHA-256 of a file, or of a line `HASH  NAME` for each file of a folder."""
    if not path.is_dir():
        return sha256(path)
    lines = sorted((os.fsencode(file.relative_to(path)), sha256(file)) for file in _files(path))
    return hashlib.sha256(b"".join(b"%s  %s\n" % (own.encode(), name) for name, own in lines)).hexdigest()


def to_replace(out: Path, names: Iterable[str], warehouse: StrPath | None, con: Connection) -> list[Path]:
    """What an earlier `write` has left in `out`. Refuses if that has changed, or if `names` are taken."""
    if out.exists() and not out.is_dir():
        raise CorpusdxError(f"{out} is a file. Name a folder with --out.")
    manifest = out / MANIFEST
    earlier = written_splits(Source(manifest, str(manifest))) if manifest.is_file() else None
    checksums = {split.file: split.sha256 for split in earlier or ()}
    there = [
        path for name in dict.fromkeys([MANIFEST, *checksums, *names]) if os.path.lexists(path := out / name)
    ]
    refuse_to_overwrite([file for path in there for file in _files(path)], warehouse, con)
    for path in there:
        if path.name in checksums:
            cause = None if checksum(path) == checksums[path.name] else "has changed since it was written"
        else:
            cause = (
                None if earlier and path == manifest else "is there already, and is not from `corpusdx write`"
            )
        if cause:
            raise CorpusdxError(f"{path} {cause}. Nothing was written. Move it away, or name another folder.")
    return there


def put_in_place(draft: Path, names: Iterable[str], replaced: Iterable[Path], out: Path) -> None:
    """Move `names` and the manifest from `draft` into `out`. The manifest goes first and comes last."""
    (old := draft / ".replaced").mkdir()
    for path in replaced:
        path.rename(old / path.name)
    for name in (*names, MANIFEST):
        (draft / name).rename(out / name)
