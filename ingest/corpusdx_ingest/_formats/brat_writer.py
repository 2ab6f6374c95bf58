"""Writes brat standoff: a folder with a `.txt` and an `.ann` file for each document."""

import json
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import count
from pathlib import Path

from corpusdx_ingest._base import Document
from corpusdx_ingest._formats._writing import (
    CONTROL,
    UNFIT_IN_FILE_NAMES,
    Lose,
    SourcedDocument,
    Writer,
    fitting_text,
    inside_text,
    lose_passages,
    lose_sentences,
    open_text,
)
from corpusdx_ingest._formats.brat import MENTION_NOTE, PART_ATTRIBUTE
from corpusdx_ingest._ids import NIL, separate_fields

# A reader would take these for signs of the file's encoding.
_UNFIT = re.compile(r"\0|\A[\ufeff\x1f]")
_OTHER_SECTIONS = f"[relations]\n[events]\n[attributes]\n{PART_ATTRIBUTE}\tArg:<ENTITY>\n"
_BREAK = re.compile(r"[\t\n\r]")


@lru_cache(2**16)
def _references(field: str) -> list[str]:
    """brat wants RESOURCE:ID in each reference."""
    return [f"{NIL}:{NIL}" if part == NIL else part for part in separate_fields(field)]


def _lines(document: Document, text: str, lose: Lose) -> Iterator[str]:
    references = count(1)
    for number, annotation in enumerate(inside_text(document, lose), 1):
        spans = ";".join([f"{start} {end}" for start, end in annotation.fragments])
        # brat refuses any other text than that of the span.
        cut = _BREAK.sub(" ", " ".join([text[start:end] for start, end in annotation.fragments]))
        yield f"T{number}\t{annotation.label} {spans}\t{cut}\n"
        if cut != annotation.text:
            mention = json.dumps(annotation.text, ensure_ascii=False)
            yield f"#{number}\tAnnotatorNotes T{number}\t{MENTION_NOTE}{mention}\n"
        if annotation.is_part:
            yield f"A{number}\t{PART_ATTRIBUTE} T{number}\n"
        for reference in _references(annotation.link) if annotation.link else ():
            yield f"N{next(references)}\tReference T{number} {reference}\t{cut}\n"


def write(documents: Iterable[SourcedDocument], folder: Path, lose: Lose) -> None:
    folder.mkdir()
    labels: set[str] = set()
    for document in documents:
        labels.update(document.annotated_labels)
        text = fitting_text(document, _UNFIT, lose)
        lose_passages(document, [], lose)
        lose_sentences(document, lose)
        with open_text(folder / f"{document.id}.txt") as file:
            file.write(text)
        with open_text(folder / f"{document.id}.ann") as file:
            file.write("".join(_lines(document, text, lose)))
    with open_text(folder / "annotation.conf") as file:
        file.write("\n".join(["[entities]", *sorted(labels), _OTHER_SECTIONS]))


WRITER = Writer("", write, UNFIT_IN_FILE_NAMES, re.compile(rf"[\s{CONTROL}]"), holds_articles=False)
