"""Normalizes a terminology's identifiers. There can be a million, so each prefix is looked up once."""

import re
from functools import lru_cache

from corpusdx_ingest._ids import LOCAL, normalize_identifier

_ACCESSION = re.compile(r"[^:\s]+:\S+")


@lru_cache(maxsize=1024)
def _before_number(prefix: str) -> str | None:
    """What stands before the number in the canonical spelling of `prefix:number`."""
    spelt = normalize_identifier(f"{prefix}:0")
    return spelt[:-1] if prefix.isalpha() and spelt.endswith("0") else None


def curie(text: str) -> str:
    """A faster `normalize_identifier`, with the same result."""
    prefix, _, accession = text.partition(":")
    if accession.isdigit() and (start := _before_number(prefix)):
        return start + accession
    return normalize_identifier(text)


def cross_reference(text: str) -> str | None:
    """The identifier that a cross-reference starts with; None for free text or a web page."""
    if not (accession := _ACCESSION.match(text)):
        return None
    identifier = curie(accession[0])
    return None if identifier.startswith(("IRI:", f"{LOCAL}:")) else identifier
