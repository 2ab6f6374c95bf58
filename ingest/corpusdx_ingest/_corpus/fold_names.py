"""Telling from the paths of files which cross-validation fold each may belong to."""

import re
from collections import defaultdict
from collections.abc import Sequence

from corpusdx_ingest._corpus.split_names import splits_in, without_splits
from corpusdx_ingest._files import Found, shared_length

_FOLD_NAMES = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"(?<!scaf)folds?[-_ ./]?([0-9]{1,2})(?![0-9])",
        r"(?<![a-z])cv[-_ ./]?([0-9]{1,2})(?![0-9])",
        r"(?<![0-9])([0-9]{1,2})(?:st|nd|rd|th)?[-_ .]?fold(?![a-z])",
    )
]

Files = Sequence[tuple[Found, bool]]
"""Each with whether it holds one document, whose id is then its name."""


def _paths(files: Files) -> tuple[list[list[str]], int]:
    """The names on each path that may tell a fold, and how many folders all share."""
    paths = [found.source.name.split("/") for found, _ in files]
    shared = shared_length(path[:-1] for path in paths)
    return [path[:-1] if is_one else path for path, (_, is_one) in zip(paths, files, strict=True)], shared


def named_folds(files: Files) -> list[str | None]:
    """`fold1` for a path with `fold_1`, `folds/1` or `cv1`. All None unless the paths name two folds."""
    paths, shared = _paths(files)
    texts = ["/".join(path) for path in paths]
    start = len("/".join(paths[0][:shared])) if paths else 0
    for pattern in _FOLD_NAMES:
        numbers = {text: [m[1] for m in pattern.finditer(text) if m.end() > start] for text in set(texts)}
        if len({found[-1] for found in numbers.values() if found}) > 1:
            return [f"fold{numbers[text][-1]}" if numbers[text] else None for text in texts]
    return [None] * len(files)


def _to_split(path: Sequence[str]) -> Sequence[str]:
    """The path up to the first name that tells a split."""
    return path[: next((at + 1 for at, name in enumerate(path) if splits_in(name)), 0)]


def _names_rotate(files: Files, splits: Sequence[str], folds: Sequence[str | None]) -> bool:
    """Whether a one-document file that one group holds out is in the training folder of another."""
    rows = [
        (found.parts[-1], split, fold) for (found, _), split, fold in zip(files, splits, folds, strict=True)
    ]
    trained = defaultdict(set)
    for name, split, fold in rows:
        if split == "train":
            trained[name].add(fold)
    return any(trained[name] and fold not in trained[name] for name, split, fold in rows if split != "train")


def possible_folds(files: Files, splits: Sequence[str]) -> list[str | None]:
    """Folds for groups of files that each have train and another split, as `a/train`, `a/test`, `b/train`,
    `b/test`. Only their documents can tell whether these are folds, or parts of the usual splits."""
    paths, shared = _paths(files)
    for cut in (list, _to_split):
        keys = [without_splits("/".join(cut(path[shared:]))) for path in paths]
        present: dict[str, set[str]] = defaultdict(set)
        for key, split in zip(keys, splits, strict=True):
            present[key].add(split)
        groups = [key for key in present if "train" in present[key] and len(present[key]) > 1]
        if len(groups) < 2:
            continue
        numbers = ["".join(re.findall("[0-9]+", key)[-1:]) for key in groups]
        if "" in numbers or len(set(numbers)) < len(groups):
            numbers = [str(number) for number in range(1, len(groups) + 1)]
        names = {key: f"fold{number}" for key, number in zip(groups, numbers, strict=True)}
        folds = [names.get(key) for key in keys]
        # Otherwise the standoff files of one text in several folders are its layers.
        if not any(is_one for _, is_one in files) or _names_rotate(files, splits, folds):
            return folds
    return [None] * len(files)
