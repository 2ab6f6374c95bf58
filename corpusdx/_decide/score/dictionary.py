"""The baseline: a tagger that only looks up the mentions of the training data."""

from collections import Counter
from collections.abc import Iterable, Iterator
from unicodedata import normalize

from corpusdx._decide.scoped_warehouse import ScopedWarehouse
from corpusdx._decide.score.baselines import Found, gold_texts
from corpusdx_ingest._base import pieces

Sense = tuple[str, tuple[str, ...]]
"""A label, and the concepts of a link."""


def _spelling(piece: str) -> str:
    """The piece in NFC. A capitalised word is lower-cased, unless it may be a short form: `WAS`, `As`."""
    piece = normalize("NFC", piece)
    return piece.lower() if len(piece) > 2 and piece[1:].islower() else piece


class Dictionary:
    def __init__(self, entries: Iterable[tuple[str, Sense, int]]) -> None:
        senses: dict[tuple[str, ...], Counter[Sense]] = {}
        for mention, sense, count in entries:
            if spellings := tuple(_spelling(mention[start:end]) for start, end in pieces(mention)):
                senses.setdefault(spellings, Counter())[sense] += count
        # A trie, with numbers for its nodes.
        self._next: dict[tuple[int, str], int] = {}
        self._senses: dict[int, Sense] = {}
        for spellings, counts in senses.items():
            node = 0
            for spelling in spellings:
                node = self._next.setdefault((node, spelling), len(self._next) + 1)
            self._senses[node] = self._commonest(counts)

    @staticmethod
    def _commonest(counts: Counter[Sense]) -> Sense:
        """The commonest label, and its commonest concepts, if it has any."""
        labels: Counter[str] = Counter()
        for (label, _), count in counts.items():
            labels[label] += count
        return min(
            counts, key=lambda sense: (-labels[sense[0]], sense[0], not sense[1], -counts[sense], sense[1])
        )

    def tag(self, text: str) -> Iterator[tuple[int, int, Sense]]:
        """The longest entry at each place, from left to right."""
        found = pieces(text)
        spellings = [_spelling(text[start:end]) for start, end in found]
        first = 0
        while first < len(found):
            node, at, longest = 0, first, None
            while at < len(found) and (node := self._next.get((node, spellings[at]), 0)):
                if node in self._senses:
                    longest = at, self._senses[node]
                at += 1
            if longest:
                yield found[first][0], found[longest[0]][1], longest[1]
                first = longest[0]
            first += 1


def predict(scoped: ScopedWarehouse) -> Iterator[Found]:
    """What the dictionary finds in the gold's texts."""
    rows = scoped.run("score/dictionary")
    links = {tuple(row["concepts"]): row["link"] for row in sorted(rows, key=str) if row["concepts"]}
    dictionary = Dictionary(
        (row["mention"], (row["label"], tuple(row["concepts"] or ())), row["annotations"]) for row in rows
    )
    for key, text in gold_texts(scoped):
        for start, end, (label, concepts) in dictionary.tag(text):
            yield key, label, text[start:end], [[start, end]], links.get(concepts)
