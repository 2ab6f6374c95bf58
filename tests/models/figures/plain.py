"""Families 1 to 3 in plain Python, straight from their definitions."""

import math
import re
import statistics
from collections import Counter, defaultdict
from typing import NamedTuple

NIL = "NIL"


class Note(NamedTuple):
    mention: str
    label: str
    link: tuple[str, ...]
    is_part: bool


class Text(NamedTuple):
    id: str
    passages: tuple[str, ...]
    notes: tuple[Note, ...]


class Worded(str):
    """A text that is counted in words: a mark continues its word, and each Han character is one."""


def tokens(text):
    if isinstance(text, Worded):
        return re.findall(r"[日本]|[^\W_日本](?:[^\W_日本]|[\u0300-\u036f])*", text.lower())
    return re.findall(r"[^\W_]+", text.lower())


def by_convention(split, convention):
    if convention == "paper":
        return split
    firsts = {}
    for text in split:
        firsts.setdefault((text.id, text.passages), text)
    return [
        text._replace(
            passages=tuple(map(Worded, text.passages)),
            notes=[
                n._replace(mention=Worded(n.mention), link=tuple(i for i in n.link if i != NIL))
                for n in text.notes
                if not n.is_part
            ],
        )
        for text in firsts.values()
    ]


def in_scope(split, labels):
    return [t._replace(notes=[n for n in t.notes if labels is None or n.label in labels]) for t in split]


def notes_of(texts):
    return [note for text in texts for note in text.notes]


def has_links(corpus, split, labels, ignoring=()):
    everything = [text for texts in corpus.values() for text in texts]
    deciding, own = notes_of(in_scope(everything, labels)) or notes_of(everything), notes_of(corpus[split])
    linked = [any(i not in ignoring for n in notes for i in n.link) for notes in (deciding, own)]
    return linked[0] and (not own or linked[1])


def token_count(text):
    return sum(len(tokens(passage)) for passage in text.passages)


def measures(texts, linked_texts):
    """Each measure's values. `linked_texts` is None where identifier figures do not apply."""
    notes, senses, names = notes_of(texts), defaultdict(set), defaultdict(set)
    for note in notes:
        senses[note.mention].add((note.label, note.link))
        if note.link:
            names[note.label, note.link].add(note.mention)
    linked = linked_texts is not None
    return {
        "annotations_per_document": [len(t.notes) for t in texts],
        "annotations_per_1000_tokens": [
            1000 * len(t.notes) / n if (n := token_count(t)) else 0 for t in texts
        ],
        "mentions_per_document": [len({n.mention for n in t.notes}) for t in texts],
        "mention_length": [len(n.mention) for n in notes],
        "ambiguity": [len(found) for found in senses.values()],
        "identifiers_per_document": (
            [len({i for n in t.notes for i in n.link}) for t in linked_texts] if linked else None
        ),
        "identifier_redundancy": list(items(texts, "identifier").values()) if linked else None,
        "variation": [len(found) for found in names.values()] if linked else None,
    }


def describe(values):
    if not values:
        return {
            "n": None if values is None else 0,
            **dict.fromkeys(("mean", "stdev", "min", "median", "max")),
        }
    return {
        "n": len(values),
        "mean": statistics.mean(values),
        "stdev": statistics.stdev(values) if len(values) > 1 else None,
        "min": min(values),
        "median": statistics.median(values),
        "max": max(values),
    }


def summary(texts):
    labels = Counter(note.label for note in notes_of(texts))
    shares = [count / labels.total() for count in labels.values()]
    return {
        "documents": len(texts),
        "passages": sum(len(text.passages) for text in texts),
        "tokens": sum(map(token_count, texts)),
        "annotations": labels.total(),
        "labels": len(labels),
        "label_entropy": -sum(share * math.log2(share) for share in shares) if shares else None,
    }


def items(texts, level):
    notes = notes_of(texts)
    return Counter(
        {
            "token": [token for text in texts for passage in text.passages for token in tokens(passage)],
            "mention_token": [token for note in notes for token in tokens(note.mention)],
            "mention": [note.mention for note in notes],
            "identifier": [identifier for note in notes for identifier in note.link],
        }[level]
    )


def overlap(left, right):
    """The figures of two Counters; None stands for a side without links."""
    sizes = {
        "left_size": None if left is None else len(left),
        "right_size": None if right is None else len(right),
    }
    if left is None or right is None:
        return sizes | dict.fromkeys(("shared", "jaccard", "containment", "seen_rate"))
    shared, real = left.keys() & right.keys(), right.keys() - {NIL}
    return sizes | {
        "shared": len(shared),
        "jaccard": len(shared) / len(left | right) if left or right else None,
        "containment": len(real & shared) / len(real) if real else None,
        "seen_rate": sum(right[i] for i in real & shared) / sum(right[i] for i in real) if real else None,
    }
