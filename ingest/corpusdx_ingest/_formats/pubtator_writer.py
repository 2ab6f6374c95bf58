"""Writes PubTator: the first passage as the title, and the rest as the abstract."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from corpusdx_ingest._base import Document
from corpusdx_ingest._formats._writing import (
    CONTROL,
    Lose,
    SourcedDocument,
    Writer,
    fitting_mention,
    fitting_text,
    lose_passages,
    lose_sentences,
    open_text,
    plain_spans,
)

_UNFIT = re.compile(r"[\0\t\n\r]")


def _title_length(document: Document, text: str) -> int:
    """Offsets count one space after the title, so it can end only before a space."""
    first = document.passages[0]
    if first.start == 1 and first.type == "abstract" and text.startswith(" "):
        return 0
    if len(document.passages) > 1 and text[first.end : first.end + 1] == " " and text[first.end + 1 :]:
        return first.end
    return len(text)


def _lines(document: Document, lose: Lose) -> Iterator[str]:
    name, text = document.id, fitting_text(document, _UNFIT, lose)
    cut = _title_length(document, text)
    passages = [("title", 0, cut), ("abstract", cut + 1, len(text))]
    lose_passages(document, [(kind, start, end) for kind, start, end in passages if start < end], lose)
    lose_sentences(document, lose)
    yield f"{name}|t|{text[:cut]}\n{name}|a|{text[cut + 1 :]}\n"
    for annotation in plain_spans(document, lose):
        (start, end), mention = annotation.fragments[0], fitting_mention(document, annotation, _UNFIT, lose)
        yield f"{name}\t{start}\t{end}\t{mention}\t{annotation.label}\t{annotation.link or ''}\n"
    yield "\n"


def write(documents: Iterable[SourcedDocument], path: Path, lose: Lose) -> None:
    with open_text(path) as file:
        for document in documents:
            file.write("".join(_lines(document, lose)))


WRITER = Writer(
    ".pubtator",
    write,
    unfit_in_ids=re.compile(rf"[|{CONTROL}]|^[\s#<{{\[]|\s$"),
    unfit_in_labels=re.compile(f"[{CONTROL}]"),
    holds_articles=False,
)
