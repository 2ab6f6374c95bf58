"""Lends the gold's texts to predictions that have only ids."""

from collections.abc import Mapping
from dataclasses import replace

from corpusdx_ingest._base import Document, InputError
from corpusdx_ingest._formats import quote

GoldTexts = Mapping[str, list[Document]]
"""For each id of the gold, its different texts."""


def with_gold_text(gold: GoldTexts, name: str, file: str, line: int | None) -> Document:
    """A predicted document with the gold's text for its id, or with no text if the gold lacks the id."""
    first, *others = gold.get(name) or [Document(name, "")]
    if others:
        cause = (
            f"the gold has {len(others) + 1} different texts with the id {name}, and nothing says which this "
            "line is about. Add the texts to the predictions, or score one split at a time."
        )
        raise InputError(file, line, cause)
    return Document(name, first.text, list(map(replace, first.passages)), line=line, file=file)


def require_fitting_offsets(documents: list[Document], advice: str) -> None:
    """Refuse predictions of which most are not where their offsets say."""
    every = [(document, one) for document in documents if document.text for one in document.annotations]
    astray = [(document, one) for document, one in every if not one.is_aligned]
    if 2 * len(astray) > len(every):
        document, first = astray[0]
        start, end = first.fragments[0]
        cause = (
            f"{len(astray):,} of {len(every):,} mentions are not at their offsets in the gold's text: it has "
            f"{quote(document.text[start:end])}, not {quote(first.text or '')}. {advice}"
        )
        raise InputError(str(document.file), first.line, cause)
