"""Telling a file's split from the names on its path."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from pathlib import PurePosixPath

from corpusdx_ingest._base import CorpusdxError
from corpusdx_ingest._files import Found, shared_length

WHOLE = "all"
"""The one split of a corpus that has none."""

_WORDS = {
    "train": ("training", "train", "trng", "trn"),
    "dev": ("development", "develop", "devel", "dev", "validation", "valid", "val", "testa"),
    "test": ("testing", "testb", "test", "tst"),
}
_UNSURE_WORDS = {"trng", "trn", "testa", "testb", "testing", "tst"}
"""These may mean something else, so they count only if every file then has a split."""
_SPLIT_OF = {word: split for split, words in _WORDS.items() for word in words}
_WORD = re.compile(
    # After no letter; `myTrain`; `NCBITrain`; `NCBItrain`, but not `NEREval`.
    r"(?:(?<![^\W\d_])|(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])|(?<=[A-Z]{2})(?=[a-z])(?!(?<=E)val))"
    rf"(?i:({'|'.join(_SPLIT_OF)})(?:set)?)"
    r"(?:(?![^\W\d_])|(?<=[a-z])(?=[A-Z])|(?=[A-Z][a-z]))"
)
_ASK = "Name each split, as in train=PATH test=PATH, or use all=PATH for a corpus with no splits."
_Words = Callable[[str], frozenset[str]]


@lru_cache(maxsize=1024)
def _words(name: str) -> frozenset[str]:
    return frozenset(word.lower() for word in _WORD.findall(name))


def _sure_words(name: str) -> frozenset[str]:
    return _words(name) - _UNSURE_WORDS


def splits_in(name: str) -> set[str]:
    """The splits that one file or folder name mentions."""
    return {_SPLIT_OF[word] for word in _words(name)}


def without_splits(name: str) -> str:
    return _WORD.sub("", name)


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


def _split_by(found: Found, names: Sequence[str], words: _Words) -> str | None:
    said: set[str] = set()
    for splits in ({_SPLIT_OF[word] for word in words(name)} for name in names):
        said |= {"train"} if splits == {"train", "dev"} else splits
    if len(said) > 1:
        raise CorpusdxError(f"{found.source.name} could be {' or '.join(in_order(sorted(said)))}. {_ASK}")
    return next(iter(said), None)


def _names_with_a_split(found: Found, shared: int, is_one_document: bool, words: _Words) -> list[str]:
    """The names on a file's path that mention a split, below the folders that all files share."""
    own = PurePosixPath(found.source.name).parts[shared:]
    given = own[-len(found.parts) :]
    # The name of a standoff file is its document's id, so its folder knows better.
    for names in (given[:-1], given) if is_one_document else (given,):
        if naming := [name for name in names if words(name)]:
            return naming
    return [name for name in own if words(name)][-1:]


def _detect(
    files: Sequence[tuple[Found, bool]], others: Sequence[Found], folds: Sequence[str | None], words: _Words
) -> tuple[list[str], list[str]]:
    folders = {PurePosixPath(found.source.name).parts[:-1] for found in (*(f for f, _ in files), *others)}
    shared = shared_length(folders)
    naming = [_names_with_a_split(found, shared, is_one_document, words) for found, is_one_document in files]
    if all(is_one_document for _, is_one_document in files) and not all(naming):
        naming = [
            [name for name in names if name != found.parts[-1]]
            for names, (found, _) in zip(naming, files, strict=True)
        ]
    if not any(naming) and not any(folds):
        naming = [[name for name in found.parts[:-1] if _sure_words(name)][-1:] for found, _ in files]
    splits = [_split_by(found, names, words) for (found, _), names in zip(files, naming, strict=True)]

    unnamed = [f.source.name for (f, _), *said in zip(files, splits, folds, strict=True) if not any(said)]
    if unnamed and (others or any(splits)):
        more = f" and {len(unnamed) - 1:,} more files" if unnamed[1:] else ""
        raise CorpusdxError(f"Other files have a split, but no name tells that of {unnamed[0]}{more}. {_ASK}")
    names = sorted({name for each in naming for name in each})
    said = {name: {_SPLIT_OF[word] for word in words(name)} for name in names}
    held_out = {word[0]: name for name in names for word in words(name) if said[name] == {"dev"}}
    if len(rivals := sorted(set(held_out.values()))) > 1:
        raise CorpusdxError(f"Both {rivals[0]} and {rivals[1]} could be the dev split. {_ASK}")
    notes = [
        f"{name} names both train and dev: it is taken as train." for name in names if len(said[name]) > 1
    ]
    return [split or WHOLE for split in splits], notes


def detect_splits(
    files: Sequence[tuple[Found, bool]], others: Sequence[Found], folds: Sequence[str | None] = ()
) -> tuple[list[str], list[str]]:
    """The split of each file (given with whether it holds one document), and what to tell the user.

    `others` are the corpus's files whose split the user has named. A file with a fold needs no split.
    """
    folds = folds or [None] * len(files)
    try:
        return _detect(files, others, folds, _words)
    except CorpusdxError:
        return _detect(files, others, folds, _sure_words)
