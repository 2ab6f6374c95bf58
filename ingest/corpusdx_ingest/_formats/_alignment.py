"""Converts a document's offsets to characters, and checks every mention against its span.

Offsets are repaired only where one rule, such as "they count bytes", fits the whole document. Any other wrong
span is kept and reported, because guessing span by span would change scores unnoticed.
"""

import re
import unicodedata
from collections.abc import Iterator
from itertools import product

from corpusdx_ingest._base import Annotation, Document, Passage, Severity
from corpusdx_ingest._formats._interface import ReadContext
from corpusdx_ingest._formats._messages import UNLABELLED, quote
from corpusdx_ingest._formats._offsets import NOT_ONE_UNIT, Counting, Layout, Piece, PiecedDocument

_Spans = list[tuple[int, int]]

_LARGEST = 2**31 - 1
_NEARBY = 40
_WHITE = re.compile(r"\r\n|\s")
_UNITS = {
    "characters": "characters",
    "bytes": "UTF-8 bytes",
    "utf-16": "UTF-16 code units",
    "composed": "a letter and its accents as one",
}
_LINE_ENDS = {
    1: "The text has CRLF line ends, but its offsets count each as one character.",
    2: "The text has LF line ends, but its offsets count each as two characters (CRLF).",
}
_SHIFTS = {
    (0, 1): "End offsets include the last character.",
    (-1, -1): "Offsets count from 1.",
    (-1, 0): "Offsets count from 1, and include the last character.",
}


def _comparable(text: str) -> str:
    """The text in NFC, with line breaks and tabs as spaces, which is how line-based formats write them."""
    return unicodedata.normalize("NFC", _WHITE.sub(" ", text))


def _agrees(text: str, spans: _Spans, stated: str) -> bool:
    """Whether the stated text is what stands at the spans."""
    if not all(0 <= start <= end <= len(text) for start, end in spans):
        return False
    if len(spans) == 1:
        start, end = spans[0]
        if end - start > 2 * len(stated) + _NEARBY:
            return False
        cut = text[start:end]
        return cut == stated or _comparable(cut.strip()) == _comparable(stated.strip())
    if sum(end - start for start, end in spans) > 2 * len(stated) + _NEARBY * len(spans):
        return False
    squeezed = "".join(stated.split())
    for order in (spans, sorted(spans)):
        cuts = ["".join(text[start:end].split()) for start, end in order if start < end]
        if any(squeezed == joint.join(cuts) for joint in ("", "...", "…")):
            return True
    return _agrees(text, [(min(spans)[0], max(end for _, end in spans))], stated)


def _is_exact(annotation: Annotation, text: str) -> bool:
    """Whether the annotation has a label and one span, with exactly its mention there."""
    stated = annotation.text
    if not stated or len(annotation.fragments) != 1 or not annotation.label:
        return False
    start, end = annotation.fragments[0]
    return start >= 0 and end - start == len(stated) and text[start:end] == stated == stated.strip()


def _fragments_agree(annotation: Annotation, text: str) -> bool:
    """Whether the annotation has several fragments, and its mention agrees with them."""
    stated, spans = annotation.text or "", annotation.fragments
    return len(spans) > 1 and bool(stated.strip()) and _agrees(text, spans, stated)


class Aligner:
    """Aligns the documents of one file, in order."""

    def __init__(self, context: ReadContext) -> None:
        self._context = context
        self._given_unit: str | None = context.options.get("offset_unit")
        self._ruled_out: set[str] = set()

    def align(self, document: Document) -> None:
        """Give the document its final text and passages, and each annotation its spans and mention."""
        if isinstance(document, PiecedDocument):
            layout = Layout(document.pieces, Counting())
            odd = [one for one in document.annotations if not _is_exact(one, layout.text)]
            # In other texts, the unit decides where passages stand even if every mention fits.
            fits = (
                layout.text.isascii()
                and not layout.moved
                and all(_fragments_agree(one, layout.text) for one in odd)
            )
            if not fits:
                layout = self._convert_offsets(document, document.pieces, document.owners)
            document.text, document.passages = layout.text, layout.passages
            if odd or not fits:
                self._check(document)
        else:
            odd = [one for one in document.annotations if not _is_exact(one, document.text)]
            fits = self._given_unit in (None, "characters") and all(
                _fragments_agree(one, document.text) for one in odd
            )
            if not fits:
                self._convert_offsets(
                    document, [Piece(0, document.text, 0, None)], [None] * len(document.annotations)
                )
            if odd or not fits:
                self._check(document)
        if not document.passages:
            document.passages = [Passage(None, 0, len(document.text))]

    def _units(self, text: str) -> list[str]:
        """The offset units worth trying: those that would give different spans in this text."""
        if self._given_unit:
            return [self._given_unit]
        if text.isascii():
            return ["characters"]
        return ["characters", *(unit for unit, odd in NOT_ONE_UNIT.items() if re.search(odd, text))]

    @staticmethod
    def _countings(document: Document, text: str, units: list[str], has_owners: bool) -> Iterator[Counting]:
        line_ends = [None, 1] if "\r\n" in text else [None, 2] if "\n" in text else [None]
        for is_relative, line_end, unit in product([False, True][: 1 + has_owners], line_ends, units):
            yield Counting(unit, line_end, is_relative)
        for shift in _SHIFTS:
            yield Counting(units[0], shift=shift)
        if len(document.passages) == 2:
            # Tools put nothing, one character or two between title and abstract, and editors add spaces.
            title, abstract = document.passages
            spaces = title.end - len(text[: title.end].rstrip())
            for gap in sorted({-1, 1, spaces} - {0}):
                yield Counting(units[0], shift=(gap, gap), shift_from=max(abstract.start - gap, 1))
        elif len(document.passages) == 1 and document.passages[0].start == 1:
            # No space follows an empty title.
            yield Counting(units[0], shift=(1, 1))

    def _convert_offsets(self, document: Document, pieces: list[Piece], owners: list[int | None]) -> Layout:
        stated = [
            (annotation.text, annotation.fragments, owner)
            for annotation, owner in zip(document.annotations, owners, strict=True)
            if annotation.text and annotation.text.strip() and annotation.fragments
        ]

        def score(layout: Layout) -> tuple[int, int]:
            """How many mentions agree with their spans, and how many do so to the letter."""
            agreeing = exact = 0
            for text, fragments, owner in stated:
                spans = [layout.span(start, end, owner) for start, end in fragments]
                if _agrees(layout.text, spans, text):
                    agreeing += 1
                    exact += len(spans) > 1 or spans[0][1] - spans[0][0] in (len(text), len(text.strip()))
            return agreeing, exact

        scored: list[tuple[tuple[int, int], Layout]] = []
        perfect = (len(stated), len(stated))
        whole = "".join(piece.text for piece in pieces)
        units = self._units(whole)
        for counting in self._countings(document, whole, units, any(owner is not None for owner in owners)):
            if counting != Counting(counting.unit) and any(points == perfect for points, _ in scored):
                break
            points = score(layout := Layout(pieces, counting))
            is_credible = points == perfect if counting.shift != (0, 0) else 2 * points[0] >= len(stated)
            if is_credible or not scored:
                scored.append((points, layout))
            if points == perfect and not isinstance(document, PiecedDocument):
                break
        best = max(points for points, _ in scored)
        tied = [layout for points, layout in scored if points == best]
        layout = self._break_tie(document, units, tied)
        if len(units) > 1 and document.annotations and not stated:
            message = (
                f"Offsets are assumed to count {_UNITS[layout.counting.unit]}, as no mention has a text."
            )
            self._context.note("offset_unit", f"{message} See offset_unit.", line=document.line)
        for annotation, owner in zip(document.annotations, owners, strict=True):
            annotation.fragments = [layout.span(start, end, owner) for start, end in annotation.fragments]
        self._report_layout(document, layout)
        return layout

    def _break_tie(self, document: Document, units: list[str], tied: list[Layout]) -> Layout:
        """Break a tie: prefer no moved passages, then a unit that fitted earlier documents, then no gaps."""
        rivals = [layout for layout in tied if layout.counting[1:] == tied[0].counting[1:]]
        if not isinstance(document, PiecedDocument):
            # Parts of a file are read side by side, so earlier documents must not matter.
            return rivals[0]
        left = {layout.counting.unit for layout in rivals}
        self._ruled_out |= set(units) - left
        if len(units) > 1 and left == {"characters"}:
            self._context.note("offset_unit", "Offsets count characters.", line=document.line)
        return max(rivals, key=lambda r: (-len(r.moved), r.counting.unit not in self._ruled_out, r.adjacent))

    def _report_layout(self, document: Document, layout: Layout) -> None:
        def report(kind: str, severity: Severity, message: str) -> None:
            self._context.report(kind, severity, message, line=document.line, document_id=document.id)

        unit, line_end, is_relative, shift, shift_from = layout.counting
        if unit != "characters" and not layout.text.isascii():
            report("offset_unit", "info", f"Offsets count {_UNITS[unit]}; they are converted to characters.")
        repairs = [
            _LINE_ENDS.get(line_end or 0),
            "Offsets count from the start of their passage." if is_relative else None,
            f"Offsets after the title are off by {-shift[0]}." if shift_from else _SHIFTS.get(shift),
            "Offsets count no space after the empty title." if (shift, shift_from) == ((1, 1), 0) else None,
        ]
        if said := " ".join(filter(None, repairs)):
            where = f" in {document.file}" if document.file else ""
            report("offsets_repaired", "warning", f"{said} The spans are moved to their mentions{where}.")
        for given, real in layout.moved:
            message = (
                f"The text at offset {given} overlaps the one before or lies far from it; "
                f"it is moved to {real} with its annotations."
            )
            report("passage_moved", "warning", message)

    def _check(self, document: Document) -> None:
        located = []
        for annotation in document.annotations:
            if not annotation.fragments:
                message = "Entries with no location are indexing terms, and are left out."
                self._context.note("not_an_annotation", message, line=annotation.line, file=annotation.file)
                continue
            located.append(annotation)
            if _is_exact(annotation, document.text):
                annotation.is_aligned = True
                continue
            for kind, severity, message in _check_annotation(annotation, document.text):
                where = annotation.line or document.line
                self._context.report(
                    kind, severity, message, line=where, document_id=document.id, file=annotation.file
                )
        document.annotations = located


def _check_annotation(annotation: Annotation, text: str) -> Iterator[tuple[str, Severity, str]]:
    """Set the annotation's mention, sort its fragments, and yield a finding for each fault."""
    given, padded = annotation.fragments, annotation.text or ""
    stated = padded.strip()
    spans = sorted(given)
    is_inside = all(0 <= start <= end <= len(text) for start, end in spans)
    if not stated and is_inside:
        stated = " ... ".join(text[start:end] for start, end in spans if start < end).strip()
    annotation.text, annotation.fragments = stated, spans
    annotation.is_aligned = _agrees(text, given, stated)
    if not annotation.label:
        annotation.label = UNLABELLED
        yield "missing_label", "warning", f"{quote(stated)} has no label, and gets the label {UNLABELLED}."
    has_length = all(start < end for start, end in spans)
    has_other_spaces = (
        annotation.is_aligned
        and len(spans) == 1
        and bool(padded.strip())
        and _comparable(padded) != _comparable(text[slice(*spans[0])])
    )
    if annotation.is_aligned and has_length and not has_other_spaces:
        return
    subject = f"{quote(stated)} at {';'.join(f'{start}-{end}' for start, end in given[:10])}"
    if has_other_spaces:
        yield "text_mismatch", "warning", f"{subject} differs from the text there in its outer spaces only."
    elif annotation.is_aligned:
        yield "empty_span", "warning", f"{subject} has a span of no length."
    elif is_inside:
        found = " ... ".join(text[start : min(end, start + 100)] for start, end in spans[:10])
        near = text.find(stated, max(spans[0][0] - _NEARBY, 0), spans[0][0] + len(stated) + _NEARBY)
        hint = f" It stands nearby at {near}-{near + len(stated)}." if near >= 0 else ""
        yield "text_mismatch", "warning", f"{subject} differs from the text there, {quote(found)}.{hint}"
    else:
        annotation.fragments = [(_clamp(start), _clamp(end)) for start, end in spans]
        if any(end < start for start, end in spans):
            yield "span_reversed", "error", f"{subject} ends before it starts."
        else:
            yield "span_outside_document", "error", f"{subject} lies outside the {len(text)}-character text."


def _clamp(offset: int) -> int:
    """Half of what the warehouse's columns hold, so that the difference of two offsets fits as well."""
    return max(-_LARGEST // 2 + 1, min(offset, _LARGEST // 2))
