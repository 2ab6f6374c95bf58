"""Invented corpora to time. The same arguments always give the same bytes."""

import random
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from itertools import accumulate, count, islice
from pathlib import Path
from typing import NamedTuple
from xml.sax.saxutils import escape

THREE_SPLITS = ("train", "dev", "test")
_SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprstvz" for vowel in "aeiou"]
_WORDS, _CONCEPTS = 300_000, 30_000
_FIRST_ID = 90_000_000


class Mention(NamedTuple):
    text: str
    label: str
    link: str


class Document(NamedTuple):
    id: int
    title: str
    abstract: str
    mentions: list[tuple[int, Mention]]
    """Each with its start in the title, a space and the abstract."""


def _word(number: int) -> str:
    rest, last = divmod(number, len(_SYLLABLES))
    return (_word(rest - 1) if rest else "") + _SYLLABLES[last]


@cache
def _zipf(size: int) -> list[float]:
    return list(accumulate(1 / (rank + 3) ** 1.1 for rank in range(size)))


@cache
def _vocabulary() -> list[str]:
    return [_word(number) for number in range(_WORDS)]


def _words(rng: random.Random, number: int) -> list[str]:
    return rng.choices(_vocabulary(), cum_weights=_zipf(_WORDS), k=number)


def _mentions(rng: random.Random, number: int) -> list[Mention]:
    """Draw mentions. A concept has three names, and shares the rarest of them with another concept."""
    drawn = []
    for concept in rng.choices(range(_CONCEPTS), cum_weights=_zipf(_CONCEPTS), k=number):
        label, ending = ("Disease", "itis") if concept % 2 else ("Chemical", "mycin")
        name = _word(concept) + ending
        names = [name, f"{_word(concept % 50)}ic {name}", f"{_word(concept // 2).upper()}X"]
        drawn.append(Mention(rng.choices(names, (6, 3, 1))[0], label, f"D{concept:06}"))
    return drawn


def _document(number: int, pieces: Iterable[str | Mention], title_pieces: int) -> Document:
    texts, mentions, start = [], [], 0
    for piece in pieces:
        if isinstance(piece, Mention):
            mentions.append((start, piece))
        texts.append(piece.text if isinstance(piece, Mention) else piece)
        start += len(texts[-1]) + 1
    return Document(
        _FIRST_ID + number, " ".join(texts[:title_pieces]), " ".join(texts[title_pieces:]), mentions
    )


def abstracts(seed: int = 0) -> Iterator[Document]:
    """Yield abstracts of about 220 words and 19 annotations. One in 200 nearly repeats an earlier one."""
    rng = random.Random(seed)
    earlier: list[list[str | Mention]] = []
    for number in count(seed * 10_000_000):
        pieces: list[str | Mention]
        if number % 200 == 199:
            pieces = [*rng.choice(earlier), *_words(rng, 3)]
        else:
            words = _words(rng, rng.randint(100, 300))
            words[19::20] = [f"{word}." for word in words[19::20]]
            pieces = [*words]
            for mention in rng.choices(_mentions(rng, 9), k=rng.randint(8, 30)):
                pieces.insert(rng.randrange(len(pieces)), mention)
        if len(earlier) < 1000:
            earlier.append(pieces)
        yield _document(number, pieces, 12)


def templated_notes() -> Iterator[Document]:
    """Yield notes that fill in three gaps of one template, so that each is a near-duplicate of all others."""
    rng = random.Random(0)
    template = _words(rng, 300)
    for number in count():
        first, second = _mentions(rng, 2)
        yield _document(number, [*template[:100], first, second, *template[100:], str(number)], 12)


def _as_pubtator(documents: Iterable[Document]) -> Iterator[str]:
    for key, title, abstract, mentions in documents:
        yield f"{key}|t|{title}\n{key}|a|{abstract}\n"
        for start, (text, label, link) in mentions:
            yield f"{key}\t{start}\t{start + len(text)}\t{text}\t{label}\t{link}\n"
        yield "\n"


def _as_bioc(documents: Iterable[Document]) -> Iterator[str]:
    yield '<?xml version="1.0" encoding="UTF-8"?>\n<collection><source/><date/><key/>\n'
    for key, title, abstract, mentions in documents:
        yield f"<document><id>{key}</id>\n"
        for kind, offset, passage in (("title", 0, title), ("abstract", len(title) + 1, abstract)):
            yield f'<passage><infon key="type">{kind}</infon><offset>{offset}</offset>\n'
            yield f"<text>{escape(passage)}</text>\n"
            for number, (start, (text, label, link)) in enumerate(mentions):
                if offset <= start < offset + len(passage):
                    yield (
                        f'<annotation id="{number}"><infon key="type">{label}</infon>'
                        f'<infon key="MESH">{link}</infon><location offset="{start}" length="{len(text)}"/>'
                        f"<text>{escape(text)}</text></annotation>\n"
                    )
            yield "</passage>\n"
        yield "</document>\n"
    yield "</collection>\n"


def divided(documents: int, splits: Iterable[str] = THREE_SPLITS) -> dict[str, int]:
    """Share out the documents evenly among the splits."""
    names = list(splits)
    return {name: len(range(place, documents, len(names))) for place, name in enumerate(names)}


def write(
    folder: Path, documents: Iterator[Document], sizes: Mapping[str, int], *, as_bioc: bool = False
) -> Path:
    """Write one file for each split of `sizes`, in PubTator or BioC XML, and return the folder."""
    folder.mkdir(parents=True, exist_ok=True)
    lines, ending = (_as_bioc, "xml") if as_bioc else (_as_pubtator, "pubtator")
    for split, size in sizes.items():
        with (folder / f"{split}.{ending}").open("w", encoding="utf-8", newline="\n") as out:
            out.writelines(lines(islice(documents, size)))
    return folder
