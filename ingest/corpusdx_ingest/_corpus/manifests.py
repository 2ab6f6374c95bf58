"""Recognises the manifest that `corpusdx write` leaves in a folder, which names the split of each file."""

import re
from collections.abc import Iterable
from pathlib import PurePath
from typing import NamedTuple

import ijson

from corpusdx_ingest._base import InputError
from corpusdx_ingest._corpus.split_names import check_name
from corpusdx_ingest._files import Found, Source

MANIFEST = "manifest.json"

_START = re.compile(r'\s*\{\s*"written_by":\s*"corpusdx ')


class WrittenSplit(NamedTuple):
    split: str
    file: str
    """The name of a file or folder beside the manifest."""
    sha256: str


def written_splits(source: Source) -> list[WrittenSplit] | None:
    """The splits that a manifest lists; None if the file is no manifest."""
    if not _START.match(source.head()):
        return None
    try:
        with source.path.open("rb") as stream:
            rows = next(ijson.items(stream, "splits"))
        return [
            WrittenSplit(check_name("split", row["split"]), PurePath(row["file"]).name, row["sha256"])
            for row in rows
        ]
    except (ijson.JSONError, StopIteration, KeyError, TypeError, AttributeError):
        raise InputError(source.name, None, "the manifest is damaged. Remove it, or write again.") from None


class WrittenFiles(NamedTuple):
    """The manifests among some files, and the split of each file or folder that they list, by location."""

    manifests: set[tuple[str, ...]]
    splits: dict[tuple[str, ...], str]

    def is_manifest(self, found: Found) -> bool:
        return bool(self.manifests) and found.location in self.manifests

    def split_of(self, found: Found) -> str | None:
        if not self.splits:
            return None
        return self.splits.get(found.location) or self.splits.get(found.location[:-1])


def written_files(files: Iterable[Found]) -> WrittenFiles:
    written = WrittenFiles(set(), {})
    for found in files:
        if found.parts[-1] == MANIFEST and (listed := written_splits(found.source)) is not None:
            written.manifests.add(found.location)
            written.splits.update({(*found.location[:-1], one.file): one.split for one in listed})
    return written
