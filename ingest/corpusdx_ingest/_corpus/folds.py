"""Cross-validation: each fold's held-out part becomes a split, and its training files are checked against
the other folds rather than counted again."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import duckdb
import pyarrow as pa

from corpusdx_ingest._base import CorpusdxError, Finding, counted
from corpusdx_ingest._corpus.listed_splits import Placed
from corpusdx_ingest._corpus.plan import CorpusFile
from corpusdx_ingest._corpus.split_names import WHOLE

_FEWEST_OF_AN_OVERLAP = 5
_SHOWN = 5
_APART = "Load each as a corpus of its own, or name the files of one with train=PATH test=PATH."
_CONTENTS = """
    select document_key, text_hash, coalesce(marks, 0) from documents left join (
        select document_key, sum(hash(label, span_start, span_end, link)) as marks from annotations group by 1
    ) using (document_key)
"""

_Parts = dict[str, dict[str, list[Placed]]]
"""The documents by fold, then by the split that their file names."""


class _Content(NamedTuple):
    text: int
    annotations: int


def in_fold(fold: str | None, split: str) -> str:
    """The name that a fold's part has until `resolve_folds`. No split's own name has a `/`."""
    return f"{fold}/{split}" if fold else split


def rotate(con: duckdb.DuckDBPyConnection, files: Sequence[CorpusFile]) -> bool:
    """Whether most of what one group of files holds out is in the training file of another."""
    grouped = [file for file in files if file.fold]
    columns = {"file_order": [file.order for file in grouped], "fold": [file.fold for file in grouped]}
    con.register("folds", pa.table(columns))
    sql = """
        with grouped as (select fold, split, text_hash from documents join folds using (file_order)),
        trained as (
            select text_hash, list(distinct fold) as folds from grouped where split = 'train' group by 1
        )
        select split from grouped left join trained using (text_hash) where split <> 'train' group by split
        having 2 * count(*) filter (not list_contains(folds, fold)) > count(*)
    """
    return bool(con.execute(sql).fetchall())


def _examples(documents: Sequence[Placed]) -> str:
    names = ", ".join(document.document_id for document in documents[:_SHOWN])
    return f"{counted(len(documents), 'document')} ({names}{', ...' if documents[_SHOWN:] else ''})"


class _Folds:
    def __init__(self, parts: _Parts, contents: Mapping[int, _Content]) -> None:
        self._parts, self._contents = parts, contents
        first, *others = parts.values()
        self.shared = [
            split
            for split in ("dev", "test")
            if split in first
            and all(self.texts(other.get(split, ())) == self.texts(first[split]) for other in others)
        ]
        """The splits that are the same in every fold, such as a final test set."""
        present = {split for fold in parts.values() for split in fold} - set(self.shared)
        self.held_split = next((split for split in ("test", "dev", WHOLE) if split in present), None)
        if lacking := [fold for fold in parts if self.held_split not in parts[fold]]:
            raise CorpusdxError(
                f"The files look like cross-validation folds, but {lacking[0]} has no "
                f"{self.held_split or 'held-out'} part of its own. {_APART}"
            )
        self.held = {fold: splits[self.held_split or ""] for fold, splits in parts.items()}
        self.all_held = self.texts([document for held in self.held.values() for document in held])

    def texts(self, documents: Sequence[Placed]) -> Counter[int]:
        return Counter(self._contents[document.key].text for document in documents)

    def training(self, fold: str) -> list[Placed]:
        splits = self._parts[fold]
        left_out = (self.held_split, *self.shared)
        return [document for split in splits if split not in left_out for document in splits[split]]

    def beyond(self, documents: Sequence[Placed], known: Counter[int]) -> list[Placed]:
        """The documents whose texts `known` does not have, or not as many times."""
        left, surplus = known.copy(), []
        for document in documents:
            text = self._contents[document.key].text
            left[text] -= 1
            if left[text] < 0:
                surplus.append(document)
        return surplus

    def refuse_overlap(self) -> None:
        """Repeated random splits hold out some documents several times, so their parts are no splits."""
        most: Counter[int] = Counter()
        for fold, held in self.held.items():
            most |= self.texts([*held, *self.training(fold)])
        again, total = (self.all_held - most).total(), self.all_held.total()
        # With no training files, a few repeats may be the corpus's own, which `check` reports.
        share = 0.05 if any(map(self.training, self.held)) else 0.4
        if again >= _FEWEST_OF_AN_OVERLAP and again > share * total:
            raise CorpusdxError(
                f"The held-out parts of {', '.join(self.held)} repeat {again:,} of their {total:,} documents "
                f"from each other, so they are no cross-validation folds. {_APART}"
            )

    def differences(self, fold: str) -> Iterator[Finding]:
        """Where a fold's training files are not just the other folds."""
        if not (training := self.training(fold)):
            return
        own = self.texts(self.held[fold])
        rest = [document for name, held in self.held.items() if name != fold for document in held]
        marks = {self._contents[document.key] for document in rest}
        texts = {content.text for content in marks}
        surplus = self.beyond(training, self.all_held - own)
        if leaked := [one for one in surplus if self._contents[one.key].text in own]:
            message = f"{fold} trains on {_examples(leaked)} that it also holds out."
            yield Finding("fold_trains_on_itself", "error", message, leaked[0].file, leaked[0].line)
        if unused := self.beyond(rest, self.texts(training)):
            message = (
                f"The training files of {fold} lack {_examples(unused)} of the other folds. "
                "It is compared with all of them."
            )
            yield Finding("fold_differs", "warning", message, training[0].file)
        contents = ((one, self._contents[one.key]) for one in training)
        if changed := [one for one, content in contents if content.text in texts and content not in marks]:
            message = (
                f"The training files of {fold} annotate {_examples(changed)} otherwise than the "
                "held-out parts do. Those of the held-out parts count."
            )
            yield Finding("fold_differs", "warning", message, changed[0].file, changed[0].line)


def _number(fold: str) -> int:
    return int(re.sub(r"\D", "", fold))


def resolve_folds(
    con: duckdb.DuckDBPyConnection, documents: Sequence[Placed], findings: list[Finding]
) -> list[Placed]:
    """Turn the splits that `in_fold` has named into one for each fold. Other splits stay."""
    parts: _Parts = defaultdict(lambda: defaultdict(list))
    ordinary: list[Placed] = []
    for document in documents:
        fold, is_in_fold, split = document.split.partition("/")
        (parts[fold][split] if is_in_fold else ordinary).append(document)
    parts = {fold: dict(parts[fold]) for fold in sorted(parts, key=_number)}
    folds = _Folds(parts, {key: _Content(*rest) for key, *rest in con.execute(_CONTENTS).fetchall()})
    folds.refuse_overlap()

    message = f"{len(parts)} cross-validation folds: each is a split, and is compared with the rest."
    if any(map(folds.training, parts)):
        message += (
            f" A fold's split is its {folds.held_split} part. Its other files are checked against the other "
            "folds; only documents that those lack are kept, in the split train."
        )
    findings.append(Finding("folds", "info", message))
    train = [document for document in ordinary if document.split == "train"]
    if not folds.all_held - folds.texts(train):
        message = "It holds all documents of the folds, which count only there."
        findings.append(Finding("folds", "info", message, train[0].file))
        train = folds.beyond(train, folds.all_held)
    placed = [document for document in ordinary if document.split != "train"]
    for fold, held in folds.held.items():
        findings.extend(folds.differences(fold))
        train += folds.beyond(folds.training(fold), folds.all_held - folds.texts(held) + folds.texts(train))
        placed += [document._replace(split=fold) for document in held]
    for split in folds.shared:
        known = folds.texts([document for document in ordinary if document.split == split])
        placed += [
            one._replace(split=split) for one in folds.beyond(next(iter(parts.values()))[split], known)
        ]
    placed = [*(document._replace(split="train") for document in train), *placed]
    return [document._replace(original_split=document.split) for document in placed]
