"""From the sizes that a user asks for to whole numbers of documents."""

import math
from collections.abc import Mapping, Sequence

from corpusdx._decide.scoped_warehouse import some
from corpusdx_ingest import CorpusdxError
from corpusdx_ingest._corpus import check_name, in_order

USUAL = {"train": 80, "dev": 10, "test": 10}

Roles = Mapping[str, str]
"""The role of each split that the corpus has now."""


def train_first(splits: Mapping[str, float], roles: Roles) -> list[str]:
    return sorted(in_order(splits), key=lambda split: (roles.get(split, split) != "train", split != "train"))


def _number(split: str, size: object) -> float:
    try:
        number = float(str(size).strip().removesuffix("%"))
    except ValueError:
        number = math.nan
    if not 0 < number < math.inf:
        raise CorpusdxError(
            f"The size of {split} is {size!r}. Give a number above 0, as in --size {split}=20."
        )
    return number


def documents_for(
    sizes: Mapping[str, object], documents: int, roles: Roles, *, may_be_one: bool = False
) -> dict[str, int]:
    """Divide the documents in proportion to `sizes`, rounding by largest remainder."""
    numbers = {check_name("split", split): _number(split, size) for split, size in sizes.items()}
    if len({split.casefold() for split in numbers}) < max(len(sizes), 1 if may_be_one else 2):
        raise CorpusdxError(
            "Give the sizes of two or more different splits, as in --size train=80 --size test=20."
        )
    exact = {
        split: numbers[split] / sum(numbers.values()) * documents for split in train_first(numbers, roles)
    }
    whole = {split: int(size) for split, size in exact.items()}
    for split in sorted(exact, key=lambda name: whole[name] - exact[name])[: documents - sum(whole.values())]:
        whole[split] += 1
    if empty := [split for split, size in whole.items() if not size]:
        given = ", ".join(f"{split}={number:g}" for split, number in numbers.items())
        raise CorpusdxError(
            f"Of {documents:,} documents in the proportions {given}, {empty[0]} would get none."
        )
    return whole


def wanted_sizes(
    sizes: Mapping[str, object] | None,
    folds: int | None,
    present: Mapping[str, int],
    frozen: Sequence[str],
    documents: int,
    roles: Roles,
) -> dict[str, int]:
    """The number of documents for each split that is not frozen."""
    if not documents:
        raise CorpusdxError(f"No documents are left to split, beside those that belong with {some(frozen)}.")
    if folds and folds > documents:
        raise CorpusdxError(f"There are only {documents:,} documents to put into {folds:,} folds.")
    if folds:
        sizes = {f"fold{number:0{len(str(folds))}}": 1 for number in range(1, folds + 1)}
    elif not sizes:
        sizes = (
            {split: size for split, size in present.items() if split not in frozen}
            if len(present) > 1
            else USUAL
        )
    if both := [split for split in sizes if split.casefold() in map(str.casefold, frozen)]:
        raise CorpusdxError(f"{both[0]} is frozen, so it cannot get other documents or another size.")
    return documents_for(sizes, documents, roles, may_be_one=bool(frozen))
