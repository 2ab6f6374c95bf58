"""The layout of the folder.

A shard is `corpora/CORPUS/NAME.json`, its manifest, and the Parquet files that it lists. Each attempt writes
its files into a folder of its own, and then puts its manifest in the place of the last one in a single step.
Files that no manifest lists are never read, so neither a failed attempt nor a repeated one adds a row.
"""

import hashlib
import json
import os
import re
import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from corpusdx_ingest._base import InputError
from corpusdx_ingest._files import file_system, is_remote, remove_folder

_SECONDS_UNTIL_ABANDONED = 24 * 3600


class Origin(NamedTuple):
    """What the shards of one command have in common."""

    corpus: str
    schema_version: int
    fingerprint: str
    """Of the command's files and options."""
    recipe: str | None
    label_rules: Sequence[Sequence[str | None]]
    description: Sequence[str | None]


class Shard(NamedTuple):
    manifest: Path
    origin: Origin
    source: str
    """The input file."""
    siblings: int
    """How many shards its command wrote, this one included."""
    splits: list[str]
    formats: list[str]
    reader: dict[str, Any]
    id_type: str | None
    file_keys: list[int]
    """Of its input files, in their order."""
    attempt: str
    files: dict[str, list[str]]
    """The names of each table's files."""

    @property
    def folder(self) -> Path:
        return self.manifest.with_name(f"{self.manifest.stem}.{self.attempt}")

    def paths(self, table: str) -> list[Path]:
        return [self.folder / name for name in self.files.get(table, ())]


def safe_name(name: str, identity: str) -> str:
    """Recognisable, valid on any file system, and different for each identity."""
    digest = hashlib.sha256(os.fsencode(identity)).hexdigest()[:16]
    return f"{re.sub(r'[^A-Za-z0-9]+', '-', name)[:48]}-{digest}".lstrip("-")


def corpus_folder(root: Path, corpus: str) -> Path:
    return root / "corpora" / safe_name(corpus, corpus)


def manifests(root: Path, corpus: str | None = None) -> list[Path]:
    folders = [corpus_folder(root, corpus)] if corpus else (root / "corpora").glob("*")
    return sorted(path for folder in folders for path in folder.glob("*.json") if path.name[0] != ".")


def read_shard(manifest: Path) -> Shard:
    try:
        fields = json.loads(manifest.read_bytes())
        return Shard(manifest, Origin(**fields.pop("origin")), **fields)
    except (ValueError, TypeError, KeyError, AttributeError):
        raise InputError(
            str(manifest), None, "is not the manifest of a shard. Delete it, and ingest its file again."
        ) from None


def readable_shards(paths: Iterable[Path]) -> list[Shard]:
    """For a writer, which replaces a damaged manifest, and beside which others may come and go."""
    shards = []
    for path in paths:
        with suppress(InputError, FileNotFoundError):
            shards.append(read_shard(path))
    return shards


def is_whole(shard: Shard) -> bool:
    return all(path.is_file() for table in shard.files for path in shard.paths(table))


def digests(shards: Iterable[Shard]) -> dict[str, str]:
    """For each corpus, a hash that changes when one of its shards is added, replaced or removed."""
    attempts: dict[str, list[str]] = {}
    for shard in shards:
        attempts.setdefault(shard.origin.corpus, []).append(shard.folder.name)
    return {name: hashlib.sha256(ascii(sorted(own)).encode()).hexdigest() for name, own in attempts.items()}


def _flush(path: Path) -> None:
    with path.open("r+b") as stream:
        os.fsync(stream.fileno())


def _manifest_text(shard: Shard) -> str:
    fields = {**shard._asdict(), "origin": shard.origin._asdict()}
    del fields["manifest"]
    return json.dumps(fields, indent=1)


def commit(shards: Sequence[Shard]) -> None:
    """Make shards whose files are written count, each in the place of its last attempt."""
    replaced = readable_shards(shard.manifest for shard in shards)
    if is_remote(shards[0].manifest):
        # An object is replaced in one step.
        for shard in shards:
            shard.manifest.write_text(_manifest_text(shard))
    else:
        for shard in shards:
            (shard.folder / "manifest").write_text(_manifest_text(shard))
            for path in shard.folder.iterdir():
                _flush(path)
        for shard in shards:
            (shard.folder / "manifest").replace(shard.manifest)
    for shard in replaced:
        remove_folder(shard.folder)


def remove(shard: Shard) -> None:
    shard.manifest.unlink(missing_ok=True)
    remove_folder(shard.folder)


def _last_change(folder: Path) -> float:
    if not is_remote(folder):
        return folder.stat().st_mtime
    files = file_system(folder).find(str(folder), detail=True).values()
    return max((float(file["LastModified"].timestamp()) for file in files), default=time.time())


def sweep(folder: Path) -> None:
    """Delete what killed attempts left in a corpus's folder. A young one may belong to a running process."""
    for attempt in folder.iterdir():
        with suppress(OSError, InputError):
            manifest = attempt.with_suffix(".json")
            if attempt == manifest or not attempt.is_dir():
                continue
            is_old = time.time() - _last_change(attempt) > _SECONDS_UNTIL_ABANDONED
            if is_old and not (manifest.exists() and read_shard(manifest).folder == attempt):
                remove_folder(attempt)
