"""The records that the metadata readers yield, and helpers that normalize their fields."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple, TypeAlias

from corpusdx_ingest._base import Finding
from corpusdx_ingest._files import Element, xml_stream

_YEAR = re.compile(r"(?<![0-9])(?:1[5-9]|20)[0-9]{2}(?![0-9])")


class Journal(NamedTuple):
    source: str
    nlm_id: str | None = None
    title: str | None = None
    abbreviation: str | None = None
    issns: tuple[str, ...] = ()
    headings: tuple[str, ...] = ()


class Heading(NamedTuple):
    descriptor: str | None
    name: str | None


class Article(NamedTuple):
    source: str
    line: int
    pmid: str | None = None
    pmcid: str | None = None
    doi: str | None = None
    alias: str | None = None
    corpus: str | None = None
    split: str | None = None
    document_id: str | None = None
    version: int = 1
    revised: int = 0
    release: int | None = None
    is_deletion: bool = False
    title: str | None = None
    year: int | None = None
    journal: Journal | None = None
    headings: tuple[Heading, ...] = ()


Items: TypeAlias = Iterator[Article | Journal | Finding]


def text_of(element: Element | None) -> str | None:
    """An element's text without its markup, spaces evened out; None if there is none."""
    if element is None:
        return None
    return " ".join(xml_stream.text(element).split()) or None


def first_year(text: str | None) -> int | None:
    return int(found[0]) if (found := _YEAR.search(text or "")) else None


def issns(texts: Iterable[str | None]) -> tuple[str, ...]:
    """Those of `texts` that are ISSNs, as `1234-567X`."""
    found = (re.fullmatch(r"([0-9]{4})\W?([0-9]{3}[0-9X])", (text or "").upper()) for text in texts)
    return tuple(sorted({f"{issn[1]}-{issn[2]}" for issn in found if issn}))


def nlm_id(text: str | None) -> str | None:
    """The NLM id, with the leading zeros that a spreadsheet drops: it has at least seven digits."""
    return (text.zfill(7) if text.isdigit() else text.upper()) if text else None


def descriptor(text: str | None) -> str | None:
    """`MESH:D000001` from that or from `D000001`; None for other text."""
    found = re.fullmatch(r"(?:MESH:\s*)?(D[0-9]{6}(?:[0-9]{3})?)", (text or "").upper())
    return f"MESH:{found[1]}" if found else None


def named(journal: Journal) -> Journal | None:
    """The journal if it has an id, an ISSN or a title; else None."""
    return journal if journal.nlm_id or journal.issns or journal.title or journal.abbreviation else None
