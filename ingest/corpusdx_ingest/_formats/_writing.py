"""The interface between a corpus writer and `corpusdx write`, and what a format can lose."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import IO, NamedTuple, Protocol

from corpusdx_ingest._base import Annotation, Document


class LossKind(NamedTuple):
    unit: str
    """What is counted: annotations or documents."""
    is_dropped: bool
    """Whether the annotation or document is missing from the files, and not only changed."""
    description: str


def _dropped(description: str) -> LossKind:
    return LossKind("annotations", True, description)


def _changed(unit: str, description: str) -> LossKind:
    return LossKind(unit, False, description)


LOSSES = {
    "composite_part": _dropped("parts of composite mentions are not written"),
    "discontinuous": _dropped("discontinuous annotations are not written"),
    "nested": _dropped("of annotations that overlap, only the longest is written"),
    "outside_text": _dropped("a span that is not inside its text is not written"),
    "no_token": _dropped("a span that covers no token is not written"),
    "empty_document": LossKind("documents", True, "a document with no token is not written"),
    "inside_token": _changed("annotations", "the span starts or ends inside a token, which is cut there"),
    "links": _changed("annotations", "links are not written"),
    "link_remarks": _changed("annotations", "remarks beside identifiers, such as a species, are not written"),
    "mention": _changed("annotations", "the mention is written as the new text has it"),
    "label": _changed("annotations", "characters that a label cannot have are written as _"),
    "id": _changed("documents", "the id is changed, to be unique or to fit the format"),
    "article": _changed("documents", "article ids, year and journal are only in the manifest"),
    "passages": _changed("documents", "passages are joined, or lose their types"),
    "sentences": _changed("documents", "the source's sentence marks are not written"),
    "characters": _changed("documents", "line breaks or control characters are written as spaces"),
    "spacing": _changed("documents", "the text becomes tokens with spaces between them, so offsets move"),
}
ARTICLE_FIELDS = ("pmid", "pmcid", "doi", "year", "journal")
CONTROL = r"\x00-\x1f\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff"
"""For a character class: what no id or label of a text format may have."""
# What Windows, macOS or Linux does not allow in a file's name, or hides.
UNFIT_IN_FILE_NAMES = re.compile(
    rf'[{CONTROL}/\\<>:"|?*]|^[\s.~]|[\s.]$|(?i:(?<=^con|^prn|^aux|^nul)|(?<=^com\d|^lpt\d))(?=\.|$)'
)


@dataclass(slots=True)
class SourcedDocument(Document):
    """A document to write. Its `infons` are among `ARTICLE_FIELDS`, and its links are identifier fields."""

    source: str = ""
    """The corpus that it comes from."""
    annotated_labels: Sequence[str] = ()
    """The labels of which it has every mention. Of any other label, it says nothing."""
    is_tokenised: bool = False
    """Whether its text is tokens with spaces between them."""


class Lose(Protocol):
    def __call__(self, kind: str, document: Document, annotation: Annotation | None = None) -> None:
        """Record one of `LOSSES`."""


@dataclass(frozen=True)
class Writer:
    """A format that can be written."""

    suffix: str
    """The ending of a split's file. Without one, a split is a folder, and ids are the names of files."""
    write: Callable[[Iterable[SourcedDocument], Path, Lose], None]
    """Writes the documents of one split."""
    unfit_in_ids: re.Pattern[str] | None = None
    """What the caller must replace in document ids."""
    unfit_in_labels: re.Pattern[str] | None = None
    """What the caller must replace in labels."""
    holds_articles: bool = True
    """Whether it has a place for `ARTICLE_FIELDS`."""
    holds_links: bool = True


def open_text(path: Path) -> IO[str]:
    """A new text file that has the same bytes on every system."""
    return path.open("w", encoding="utf-8", newline="")


def inside_text(document: Document, lose: Lose) -> Iterator[Annotation]:
    """The annotations whose spans are inside the text. The others are lost."""
    length = len(document.text)
    for annotation in document.annotations:
        for start, end in annotation.fragments:
            if not 0 <= start <= end <= length:
                lose("outside_text", document, annotation)
                break
        else:
            yield annotation


def plain_spans(document: Document, lose: Lose) -> Iterator[Annotation]:
    """The annotations that one span inside the text can stand for. The others are lost."""
    for annotation in inside_text(document, lose):
        if annotation.is_part:
            lose("composite_part", document, annotation)
        elif len(annotation.fragments) > 1:
            lose("discontinuous", document, annotation)
        else:
            yield annotation


def fitting_text(document: Document, unfit: re.Pattern[str], lose: Lose) -> str:
    """The text with a space for each unfit character, so that no offset moves."""
    text, replaced = unfit.subn(" ", document.text)
    if replaced:
        lose("characters", document)
    return text


def fitting_mention(document: Document, annotation: Annotation, unfit: re.Pattern[str], lose: Lose) -> str:
    """The mention with a space for each unfit character."""
    mention, replaced = unfit.subn(" ", annotation.text or "")
    if replaced:
        lose("mention", document, annotation)
    return mention


def lose_sentences(document: Document, lose: Lose) -> None:
    if document.sentences or document.is_sentence:
        lose("sentences", document)


def lose_passages(document: Document, kept: list[tuple[str | None, int, int]], lose: Lose) -> None:
    """Record a loss unless the document's passages are the (type, start, end) that the format keeps."""
    given = [(passage.type, passage.start, passage.end) for passage in document.passages]
    if given != (kept or [(None, 0, len(document.text))]):
        lose("passages", document)


def origin_fields(document: SourcedDocument) -> dict[str, object]:
    """The keys that end a record of JSON or Parquet. No value is null, so all files have one schema."""
    return {
        **{name: document.infons.get(name, "") for name in ARTICLE_FIELDS},
        "sentences": document.sentences or 0,
        "is_sentence": document.is_sentence,
        "source": document.source,
        "annotated_labels": document.annotated_labels,
    }
