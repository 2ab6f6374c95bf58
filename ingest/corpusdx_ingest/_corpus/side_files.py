"""Files in a corpus's folder that are passed over, though their names or contents are those of data."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import PurePosixPath

from corpusdx_ingest import _formats
from corpusdx_ingest._corpus.fold_names import named_folds
from corpusdx_ingest._corpus.split_names import splits_in
from corpusdx_ingest._files import Found

_MOST_BLANK_BYTES = 256
"""Leaves room for line ends and a gzip header, and saves opening every text."""
_VIEW = re.compile(r"(.*?)(?:^|_)(source|bigbio_[a-z0-9]+)(?![a-z0-9])")


def other_views(files: Sequence[Found]) -> dict[str, str]:
    """BigBIO publishes `NAME_bigbio_kb` beside `NAME_source` and others, which hold the same documents.

    Returns the names of the files in those others, each with the reason to pass it over.
    """
    views = {name: view for name in {n for f in files for n in f.parts} if (view := _VIEW.match(name))}
    corpora = {view[1] for view in views.values() if view[2] == "bigbio_kb"}
    reasons = {
        name: f"It is another view of {name[: view.start(2)]}bigbio_kb, which is read."
        for name, view in views.items()
        if view[1] in corpora and view[2] != "bigbio_kb"
    }
    return {found.source.name: reasons[name] for found in files for name in found.parts if name in reasons}


def is_empty(found: Found) -> bool:
    return found.source.path.stat().st_size <= _MOST_BLANK_BYTES and not replace(found.source).head().strip()


def _ending(found: Found) -> str:
    return PurePosixPath(found.parts[-1].lower().removesuffix(".gz")).suffix


def _splits(found: Found) -> set[str]:
    return {split for name in found.parts[1:] for split in splits_in(name)}


def broken_downloads(empty: Sequence[Found], read: Sequence[Found], splits: Collection[str]) -> list[Found]:
    """The empty files that were probably meant to hold documents. `splits` are those that the user names."""
    endings = set(map(_ending, read))
    own_endings = tuple(suffix for form in _formats.formats().values() for suffix in form.suffixes)
    present = {*splits, *(split for found in read for split in _splits(found))}
    folds = named_folds([(found, False) for found in (*read, *empty)])
    lost_folds = set(folds[len(read) :]) - {None, *folds[: len(read)]}

    def is_broken(found: Found, fold: str | None) -> bool:
        is_alike, is_lost = _ending(found) in endings, bool(_splits(found) - present) or fold in lost_folds
        if _formats.detect(replace(found.source)):
            # It is a document with no annotations, in another format than the one asked for.
            return False
        if not _formats.looks_broken(replace(found.source)):
            return is_alike and is_lost
        return found.is_named or is_alike or is_lost or found.parts[-1].lower().endswith(own_endings)

    return [found for found, fold in zip(empty, folds[len(read) :], strict=True) if is_broken(found, fold)]
