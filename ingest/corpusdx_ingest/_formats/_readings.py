"""Chooses how a file counts its offsets: by the mentions' texts or, without them, by the ends of words."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from corpusdx_ingest._base import Annotation, Document, InputError, is_inside_word
from corpusdx_ingest._formats._alignment import Aligner
from corpusdx_ingest._formats._choices import field_option, option
from corpusdx_ingest._formats._interface import ReadContext
from corpusdx_ingest._formats._messages import quote
from corpusdx_ingest._formats._offsets import NOT_ONE_UNIT, Counting, Layout, Piece

CHARACTERS, NON_SPACE, TOKENS = "characters", "characters other than white space", "tokens"

# One wrong mention is a fault of that mention. From this many on, a minority that fits is chance.
_MANY = 20
_FEWEST_WITHOUT_MENTIONS = 3
_ASTRAL = re.compile(NOT_ONE_UNIT["utf-16"])


class Reading(NamedTuple):
    """One way to read a file's offsets."""

    unit: str = CHARACTERS
    is_end_included: bool = False
    first: int = 0

    def __str__(self) -> str:
        return f"{self.unit} from {self.first}, the end {'included' if self.is_end_included else 'excluded'}"

    def apply(self, document: Document, tokens: Sequence[tuple[int, int]] = ()) -> Document:
        """Convert the document's offsets to characters from 0, the end excluded."""
        if self == Reading() or not document.annotations:
            return document
        if self.unit == NON_SPACE:
            tokens = [found.span() for found in re.finditer(r"\S", document.text)]

        def convert(start: int, end: int) -> tuple[int, int]:
            start, end = start - self.first, end - self.first + self.is_end_included
            if self.unit == CHARACTERS:
                return start, end
            if not (0 <= start < len(tokens) and 0 <= end <= len(tokens)):
                return len(document.text) + 1, len(document.text) + 1 + max(end - start, 1)
            return tokens[start][0], tokens[start][0] if start == end else tokens[max(end - 1, 0)][1]

        for annotation in document.annotations:
            annotation.fragments = [convert(*span) for span in annotation.fragments]
        return document


def both_ends(unit: str, is_included_usual: bool = False, first: int = 0) -> list[Reading]:
    return [Reading(unit, is_included_usual, first), Reading(unit, not is_included_usual, first)]


def _is_whole_words(spans: Sequence[tuple[int, int]], text: str) -> bool:
    return all(
        0 <= start < end <= len(text)
        and not (text[start].isspace() or text[end - 1].isspace())
        and not any(is_inside_word(text, at) for at in (start, end))
        for start, end in spans
    )


class _Fit(NamedTuple):
    reading: Reading
    aligned: int
    """The spans that match their mentions or, where there are none, that lie inside the text."""
    repairs: int
    whole_words: int
    misfit: Annotation | None


def _fit(reading: Reading, documents: list[Document], context: ReadContext, is_stated: bool) -> _Fit:
    trial = ReadContext(context.source, context.options)
    aligner, judged = Aligner(trial), []
    for document in documents:
        judged += [(one, document) for one in document.annotations if bool(one.text) == is_stated]
        aligner.align(document)
    return _Fit(
        reading,
        sum(one.is_aligned for one, _ in judged),
        sum(finding.kind in ("offsets_repaired", "text_mismatch") for finding in trial._findings),
        sum(_is_whole_words(one.fragments, document.text) for one, document in judged),
        next((one for one, _ in judged if not one.is_aligned), None),
    )


def _refusal(fits: list[_Fit], count: int, is_stated: bool, context: ReadContext) -> InputError:
    tried = "; ".join(f"{fit.reading}: {fit.aligned:,}" for fit in fits)
    misfit = fits[0].misfit
    assert misfit is not None
    subject = f"{count:,} mentions, such as {quote(misfit.text or '')}," if is_stated else f"{count:,} spans"
    cause = (
        f"the offsets fit the texts in no reading. Of the first {subject} this many fit when offsets count "
        f"{tried}. Check that the texts are the annotated ones, or name the fields, as in "
        f"{field_option('mention')}."
    )
    return InputError(misfit.file or context.source.name, misfit.line, cause)


def choose(
    readings: Sequence[Reading], sample: Callable[[Reading], list[Document]], context: ReadContext
) -> Reading:
    """The reading that fits a sample best; the first is the usual one. Raises `InputError` if none fits.

    `sample` makes the same documents anew, with a reading applied.
    """
    if (is_included := context.options.get("end_included")) is not None:
        readings = list(dict.fromkeys(one._replace(is_end_included=is_included) for one in readings))
    documents = sample(readings[0])
    annotations = [one for document in documents for one in document.annotations]
    stated = sum(bool(one.text) for one in annotations)
    count = stated or len(annotations)
    fits = [_fit(readings[0], documents, context, bool(stated))]
    usual = best = fits[0]
    if (usual.aligned - usual.repairs if stated else usual.whole_words) < count:
        fits += [_fit(reading, sample(reading), context, bool(stated)) for reading in readings[1:]]
    if stated:
        credible = [usual, *(fit for fit in fits if 2 * fit.aligned >= count)]
        best = max(credible, key=lambda fit: (fit.aligned, -fit.repairs))
    else:
        rival = max(fits, key=lambda fit: fit.whole_words)
        is_clear = count >= _FEWEST_WITHOUT_MENTIONS and 2 * usual.whole_words < count
        if 10 * rival.whole_words >= 9 * count and (
            is_clear or rival.reading.unit == usual.reading.unit == TOKENS
        ):
            best = rival
    if count > 1 and 2 * best.aligned < count and (count >= _MANY or not best.aligned):
        raise _refusal(fits, count, bool(stated), context)
    if count and best.reading != Reading():
        if stated:
            context.note("reading", f"Offsets count {best.reading}, as the mentions show.")
        elif is_included is None:
            other = option("end_included", str(not best.reading.is_end_included).lower())
            message = f"Offsets are taken to count {best.reading}; no mention has a text to prove it."
            context.note("reading", f"{message} For the other end, give {other}.")
    return best.reading


def notice_utf_16(document: Document) -> None:
    """Where spans have no text, and are whole words only if an emoji counts as two, give them those words.

    Annotation tools that run in a browser count so. With the mentions, alignment converts and reports it.
    """
    text, annotations = document.text, document.annotations
    if text.isascii() or not _ASTRAL.search(text) or any(one.text for one in annotations):
        return
    layout = Layout([Piece(0, text, 0, None)], Counting("utf-16"))
    moved = [[layout.span(*span, None) for span in one.fragments] for one in annotations]
    as_given = sum(_is_whole_words(one.fragments, text) for one in annotations)
    if as_given < len(moved) and all(_is_whole_words(spans, text) for spans in moved):
        document.annotations = [
            replace(one, text=" ... ".join(text[start:end] for start, end in spans))
            for one, spans in zip(annotations, moved, strict=True)
        ]
