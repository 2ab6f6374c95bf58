"""The canonical spellings of an article's ids. Each function gives None for text that is no such id."""

import re
import unicodedata
from urllib.parse import unquote

_PMID = re.compile(
    r"(?:(?:pmid|pubmed(?:[ _]?id)?)[\s:_#=-]*"
    r"|(?:https?://)?(?:www\.)?(?:pubmed\.ncbi\.nlm\.nih\.gov|ncbi\.nlm\.nih\.gov/(?:m/)?pubmed|pubmed\.gov"
    r"|europepmc\.org/(?:abstract|article)/med)/(?:\?term=)?|(?:https?://)?identifiers\.org/pubmed[:/])?"
    r"0*([1-9][0-9]{0,8})(?:\.0{1,2})?(?:/|/?[?#].*|\s*\[(?:pmid|uid)\])?",
    re.IGNORECASE,
)
_PMCID = re.compile(
    r"(?:pmcid[\s:_-]*(?:pmc)?|(?:\S*/)?pmc[\s:_-]*)?0*([1-9][0-9]{0,8})(?:\.[0-9]{1,2})?/?", re.IGNORECASE
)
_DOI = re.compile(r"(?:doi[\s:]*|(?:https?://)?(?:dx\.|www\.)?doi\.org/)?(10\.[0-9.]{4,}/\S+)", re.IGNORECASE)
_GROUPED = re.compile(r"[0-9]{1,3}(?:(?:[,'’\s][0-9]{3})+|(?:\.[0-9]{3}){2})(?:\.00?)?")
_EXPONENT = re.compile(r"([1-9])[.,]?([0-9]*)E\+?0?([0-8])", re.IGNORECASE)


def plain_digits(text: str) -> str:
    """`1234567` from `1,234,567`, or from `1.234567E+06`, which has lost no digit. Other text stays."""
    text = unicodedata.normalize("NFKC", text).strip()
    if (number := _EXPONENT.fullmatch(text)) and len(number[2]) == int(number[3]):
        return number[1] + number[2]
    return re.sub(r"\.00?$|\D", "", text) if _GROUPED.fullmatch(text) else text


def normalise_pmid(text: str) -> str | None:
    """`123` from `123`, `PMID: 123`, `123.0` or a PubMed address."""
    if text.isascii() and text.isdigit():
        return number if 0 < len(number := text.lstrip("0")) < 10 else None
    return found[1] if (found := _PMID.fullmatch(plain_digits(text))) else None


def normalise_pmcid(text: str) -> str | None:
    """`PMC123` from `pmc123`, `PMC123.2`, a PMC address or a bare number."""
    return f"PMC{found[1]}" if (found := _PMCID.fullmatch(plain_digits(text))) else None


def normalise_doi(text: str) -> str | None:
    """`10.1000/abc` from `doi:10.1000/ABC` or its address."""
    text = unquote(text) if "doi.org/" in text else text
    return found[1].lower() if (found := _DOI.fullmatch(text.strip())) else None


NORMALISERS = {"pmid": normalise_pmid, "pmcid": normalise_pmcid, "doi": normalise_doi}
