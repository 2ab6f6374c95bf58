"""Deals with labels that are no kind of entity: identifiers, and the marks of a text's layout."""

import re
from collections.abc import Iterator
from functools import lru_cache

from corpusdx_ingest._base import Annotation, Document
from corpusdx_ingest._formats._interface import ReadContext
from corpusdx_ingest._formats._messages import quote
from corpusdx_ingest._ids import looks_like_identifier, parse_link

_LAYOUT_LABELS = ("Title", "Paragraph", "Abstract", "Section", "Sentence")


@lru_cache(2**14)
def _is_identifier(label: str) -> bool:
    return looks_like_identifier(label) or re.fullmatch(r"\d{4,}", label) is not None


class LabelCheck:
    """Checks the labels of one file's documents, after their spans are aligned."""

    def __init__(self, context: ReadContext) -> None:
        self._context = context
        given = context.options.get("layout_labels")
        self._layout = {label.lower() for label in (_LAYOUT_LABELS if given is None else given)}
        self._are_identifiers: bool | None = context.options.get("identifiers_in_labels")
        self._ordinary: set[str] = set()

    def is_ordinary(self, label: str) -> bool:
        """Whether annotations with this label stay as they are, with no finding."""
        return label.lower() not in self._layout and not self._names_concept(label)

    def _names_concept(self, label: str) -> bool:
        if self._are_identifiers is None:
            return _is_identifier(label)
        return self._are_identifiers and any(map(str.isdigit, label))

    def __call__(self, document: Document) -> None:
        new = {one.label for one in document.annotations} - self._ordinary
        self._ordinary.update(filter(self.is_ordinary, new))
        if not (odd := new - self._ordinary):
            return
        self._leave_out_layout(document)
        for one in document.annotations:
            if one.label in odd and self._names_concept(one.label):
                self._take_as_identifier(one)

    def _take_as_identifier(self, one: Annotation) -> None:
        if self._are_identifiers:
            link = parse_link(one.label, "", self._context.options)
            one.link = one.link or one.label
            one.label = (link.identifiers[0].resource if link else None) or one.label
        elif not one.link:
            message = (
                f"Labels such as {quote(one.label)} look like identifiers, but are read as labels. The "
                "reader option identifiers_in_labels=true reads them as identifiers; false ends this warning."
            )
            self._context._report_once("labels_look_like_identifiers", "warning", message, one.line, one.file)

    def _leave_out_layout(self, document: Document) -> None:
        candidates = [one for one in document.annotations if one.label.lower() in self._layout]
        layout = [
            one for run in _runs(candidates, document.text) if _fills_lines(run, document) for one in run
        ]
        # `Dr` or `Consultant` may have a line of its own in a letter, but not the first one.
        if all(one.label.lower() == "title" for one in layout):
            layout = [one for one in layout if not document.text[: one.fragments[0][0]].strip()]
        if layout:
            left_out = set(map(id, layout))
            document.annotations = [one for one in document.annotations if id(one) not in left_out]
            message = (
                f"Spans such as {quote(layout[0].label)} that cover whole lines mark the layout, and are "
                "left out. The reader option layout_labels=[] keeps them."
            )
            self._context._report_once("layout_spans", "info", message, layout[0].line, layout[0].file)


def _runs(annotations: list[Annotation], text: str) -> Iterator[list[Annotation]]:
    """The annotations in groups that follow one another, with only white space between them."""
    run: list[Annotation] = []
    end = 0
    for one in sorted(annotations, key=lambda one: (one.fragments[0][0], -one.fragments[-1][1])):
        if run and one.fragments[-1][1] <= end:
            yield [one]
            continue
        if run and text[end : one.fragments[0][0]].strip():
            yield run
            run = []
        run.append(one)
        end = max(end, one.fragments[-1][1])
    if run:
        yield run


def _fills_lines(run: list[Annotation], document: Document) -> bool:
    """Whether the spans reach from the start of a line or a passage to the end of one."""
    text, start, end = document.text, run[0].fragments[0][0], max(one.fragments[-1][1] for one in run)
    first = max([text.rfind("\n", 0, start) + 1, *(p.start for p in document.passages if p.start <= start)])
    ends = [text.find("\n", max(end - 1, 0)), *(p.end for p in document.passages if p.end >= end)]
    last = min((place for place in ends if place >= 0), default=len(text))
    return not text[first:start].strip() and not text[end:last].strip()
