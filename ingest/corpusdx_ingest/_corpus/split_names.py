"""Telling a file's split from the names on its path."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from pathlib import PurePosixPath

from corpusdx_ingest._base import CorpusdxError
from corpusdx_ingest._files import Found, shared_length

WHOLE = "all"
"""The one split of a corpus that has none."""

_WORDS = {
    "train": ("training", "train"),
    "dev": ("development", "develop", "devel", "dev", "validation", "valid", "val"),
    "test": ("test",),
}
_SPLIT_OF = {word: split for split, words in _WORDS.items() for word in words}
_WORD = re.compile(
    # After no letter; `myTrain`; `NCBITrain`; `NCBItrain`, but not `NEREval`.
    r"(?:(?<![^\W\d_])|(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])|(?<=[A-Z]{2})(?=[a-z])(?!(?<=E)val))"
    rf"(?i:({'|'.join(_SPLIT_OF)})(?:set)?)"
    r"(?:(?![^\W\d_])|(?<=[a-z])(?=[A-Z])|(?=[A-Z][a-z]))"
)
_ASK = "Name each split, as in train=PATH test=PATH, or use all=PATH for a corpus with no splits."


@lru_cache(maxsize=1024)
def _words(name: str) -> frozenset[str]:
    return frozenset(word.lower() for word in _WORD.findall(name))


def splits_in(name: str) -> set[str]:
    """The splits that one file or folder name mentions."""
    return {_SPLIT_OF[word] for word in _words(name)}


def in_order(splits: Iterable[str]) -> list[str]:
    """Train, dev, any others as they came, then test: the earlier split is the left one of a pair."""
    ranks = {"train": 0, "dev": 1, "test": 3}
    return sorted(
        dict.fromkeys(splits), key=lambda name: min(map(ranks.__getitem__, splits_in(name)), default=2)
    )


def check_name(kind: str, name: str) -> str:
    """Return the name of a corpus or split, or refuse it. `/` joins the two in a bundle's name."""
    if not name.strip() or "/" in name or re.search(r"[\x00-\x1f\ud800-\udfff]", name):
        raise CorpusdxError(
            f"{name!r} cannot name a {kind}: a name is not empty, and has no / or control character."
        )
    return name


def _split_by(found: Found, names: Sequence[str]) -> str | None:
    said: set[str] = set()
    for splits in map(splits_in, names):
        said |= {"train"} if splits == {"train", "dev"} else splits
    if len(said) > 1:
        raise CorpusdxError(f"{found.source.name} could be {' or '.join(in_order(sorted(said)))}. {_ASK}")
    return next(iter(said), None)


def _names_with_a_split(found: Found, shared: int, is_one_document: bool) -> list[str]:
    """The names on a file's path that mention a split, below the folders that all files share."""
    own = PurePosixPath(found.source.name).parts[shared:]
    given = own[-len(found.parts) :]
    # The name of a standoff file is its document's id, so its folder knows better.
    for names in (given[:-1], given) if is_one_document else (given,):
        if naming := [name for name in names if _words(name)]:
            return naming
    return [name for name in own if _words(name)][-1:]


def detect_splits(
    files: Sequence[tuple[Found, bool]], others: Sequence[Found]
) -> tuple[list[str], list[str]]:
    """The split of each file (given with whether it holds one document), and what to tell the user.

    `others` are the corpus's files whose split the user has named.
    """
    folders = {PurePosixPath(found.source.name).parts[:-1] for found in (*(f for f, _ in files), *others)}
    shared = shared_length(folders)
    naming = [_names_with_a_split(found, shared, is_one_document) for found, is_one_document in files]
    if all(is_one_document for _, is_one_document in files) and not all(naming):
        naming = [
            [name for name in names if name != found.parts[-1]]
            for names, (found, _) in zip(naming, files, strict=True)
        ]
    if not any(naming):
        naming = [[name for name in found.parts[:-1] if _words(name)][-1:] for found, _ in files]
    splits = [_split_by(found, names) for (found, _), names in zip(files, naming, strict=True)]

    if None in splits and (others or any(splits)):
        unnamed = [found.source.name for (found, _), split in zip(files, splits, strict=True) if not split]
        more = f" and {len(unnamed) - 1:,} more files" if unnamed[1:] else ""
        raise CorpusdxError(f"Other files have a split, but no name tells that of {unnamed[0]}{more}. {_ASK}")
    names = sorted({name for each in naming for name in each})
    held_out = {word[0]: name for name in names for word in _words(name) if splits_in(name) == {"dev"}}
    if len(set(held_out.values())) > 1:
        raise CorpusdxError(f"Both {held_out['d']} and {held_out['v']} could be the dev split. {_ASK}")
    notes = [
        f"{name} names both train and dev: it is taken as train."
        for name in names
        if len(splits_in(name)) > 1
    ]
    return [split or WHOLE for split in splits], notes
