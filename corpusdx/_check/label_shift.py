"""Labels whose share differs between splits by more than chance.

A document's annotations come in bursts, so chance is the shuffling of whole documents between two splits.
"""

import math
from collections import Counter
from collections.abc import Iterator
from typing import Any

from corpusdx._check.gate import Gate

LEVEL = 0.01
"""The chance that a corpus which was split at random gets any warning."""
_SHUFFLES = 4000

# Documents with the same counts are alike to the test. A row without a label counts all documents.
_KINDS_OF_DOCUMENT = """
with labelled as (
    select split, document_key, label, count(*) as own from annotations
    where corpus = $corpus and not is_part
    group by all
),

sized as (select *, sum(own) over (partition by document_key) as size from labelled)

select split, label, own, size, count(*) from sized
group by all
union all
select split, null, 0, size, count(distinct document_key) from sized
group by all
"""
_SPLITS = """
select split from bundles where kind = 'split' and corpus = ? order by role <> 'train', split_order
"""
_ROWS = """
select shift.label as item, null::varchar as document_id, unnest(shift)
from (select unnest($shifts::struct(
    label varchar, left_split varchar, left_share double, right_split varchar, right_share double
)[]) as shift)
where $corpus is not null
"""

Documents = Counter[tuple[int, int]]
"""How many documents have so many annotations with a label, and so many in all."""


def _share(documents: Documents) -> float:
    own, size = (sum(kind[at] * count for kind, count in documents.items()) for at in (0, 1))
    return own / size


def is_beyond_chance(one: Documents, other: Documents, level: float) -> bool:
    """Whether shuffles of the documents leave the label so unevenly spread less often than `level`."""
    both = dict(sorted((one + other).items()))
    share, drawn, total = _share(one + other), one.total(), one.total() + other.total()
    excess = {(own, size): own - share * size for own, size in both}
    observed = abs(math.fsum(excess[kind] * count for kind, count in one.items()))
    squares = math.fsum(excess[kind] ** 2 * count for kind, count in both.items())
    variance = squares * drawn * (total - drawn) / (total * (total - 1))
    if variance < 1e-12 or math.erfc(observed / math.sqrt(2 * variance)) >= level:
        return False
    # The normal curve is too sure of a label that few documents carry, so real shuffles must confirm it.
    import numpy as np

    shuffles = np.random.default_rng(0).multivariate_hypergeometric(list(both.values()), drawn, _SHUFFLES)
    return bool(np.mean(np.abs(shuffles @ list(excess.values())) >= observed - 1e-9) < level)


def _shifts(gate: Gate) -> Iterator[dict[str, Any]]:
    kinds: dict[tuple[str, str | None], Documents] = {}
    for split, label, *kind, count in gate.con.execute(
        _KINDS_OF_DOCUMENT, {"corpus": gate.corpus}
    ).fetchall():
        kinds.setdefault((split, label), Counter())[kind[0], kind[1]] = count

    def documents(split: str, label: str) -> Documents:
        own, bare = kinds.get((split, label), Counter()), kinds[split, None].copy()
        for (_, size), count in own.items():
            bare[0, size] -= count
        return own + bare

    splits = [
        name for (name,) in gate.con.execute(_SPLITS, [gate.corpus]).fetchall() if (name, None) in kinds
    ]
    labels = sorted({label for _, label in kinds if label is not None})
    for split in splits[1:]:
        for label in labels:
            left, right = documents(splits[0], label), documents(split, label)
            if is_beyond_chance(left, right, LEVEL / (len(labels) * len(splits[1:]))):
                yield {
                    "label": label,
                    "left_split": splits[0],
                    "left_share": _share(left),
                    "right_split": split,
                    "right_share": _share(right),
                }


def check_label_shift(gate: Gate) -> None:
    before = len(gate.results)
    problem = "The share of {} differs between splits by more than chance."
    gate.judge("label_shift", "warn", _ROWS, {"shifts": list(_shifts(gate))}, problem=problem, noun="label")
    for result in gate.results[before:]:
        for row in result["rows"]:
            del row["document_id"]
