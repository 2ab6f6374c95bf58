"""Turns a text and its spans into sentences of tokens with IOB2 tags."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import regex

from corpusdx_ingest._base import UNSPACED, Annotation
from corpusdx_ingest._formats._writing import Lose, SourcedDocument, lose_passages, plain_spans

_BLANK = r"\s\x00-\x1f\x7f-\x9f\ufeff"
# A word, or any other character with its combining marks.
_TOKEN = regex.compile(rf"(?V1)[[\p{{L}}\p{{N}}\p{{M}}]--[{UNSPACED}]]+|[^{_BLANK}]\p{{M}}*")
# In CoNLL, a token that starts with -DOCSTART- would start a document, and one in quotes would lose them.
_GIVEN_TOKEN = regex.compile(rf'"*-(?=(?i:DOCSTART-))|"(?="")|[^{_BLANK}]+')
_SENTENCE_END = regex.compile(r"[.?!](?<!\b\p{Lu}\.)(?=\s+\p{Lu})|[。？！।\n]")


class Sentence(NamedTuple):
    tokens: list[str]
    tags: list[str]


def _flat(
    document: SourcedDocument, token: regex.Pattern[str], lose: Lose
) -> tuple[list[Annotation], bytearray]:
    """The annotations that can be tagged, and a 1 for each character that they cover."""
    text, covered, kept = document.text, bytearray(len(document.text) + 1), []
    by_length = sorted(
        plain_spans(document, lose),
        key=lambda one: (one.fragments[0][0] - one.fragments[0][1], one.fragments),
    )
    for annotation in by_length:
        start, end = annotation.fragments[0]
        if not token.search(text, start, end):
            lose("no_token", document, annotation)
        elif covered.find(1, start, end) >= 0:
            lose("nested", document, annotation)
        else:
            covered[start:end] = b"\1" * (end - start)
            kept.append(annotation)
    return kept, covered


def _sentence_starts(document: SourcedDocument) -> Iterator[int]:
    if not document.is_sentence:
        yield from (passage.start for passage in document.passages)
        yield from (end.end() for end in _SENTENCE_END.finditer(document.text))


def tagged(document: SourcedDocument, lose: Lose) -> list[Sentence]:
    """The document's sentences. Its tokens are cut wherever a mention starts or ends."""
    text, token = document.text, _GIVEN_TOKEN if document.is_tokenised else _TOKEN
    annotations, covered = _flat(document, token, lose)
    edges = {passage.start for passage in document.passages}
    labels, cuts = {}, {0, len(text)}
    for annotation in annotations:
        start, end = span = annotation.fragments[0]
        labels[start] = annotation.label
        cuts.update(span)
        if any(
            0 < at < len(text) and at not in edges and token.fullmatch(text, at - 1, at + 1) for at in span
        ):
            lose("inside_token", document, annotation)
        if not annotation.is_aligned:
            lose("mention", document, annotation)
    breaks = {at for at in _sentence_starts(document) if at in labels or not covered[at]}
    sentences = [Sentence([], [])]
    for start, end in pairwise(sorted(cuts | breaks)):
        if start in breaks and sentences[-1].tokens:
            sentences.append(Sentence([], []))
        tokens = token.findall(text, start, end)
        sentences[-1].tokens.extend(tokens)
        if label := labels.get(start):
            sentences[-1].tags.extend([f"B-{label}", *[f"I-{label}"] * (len(tokens) - 1)])
        else:
            sentences[-1].tags.extend(["O"] * len(tokens))
    sentences = [sentence for sentence in sentences if sentence.tokens]
    if not sentences:
        lose("empty_document", document)
        return []
    if text != " ".join([" ".join(sentence.tokens) for sentence in sentences]):
        lose("spacing", document)
    lose_passages(document, [], lose)
    for annotation in annotations:
        if annotation.link:
            lose("links", document, annotation)
    return sentences
