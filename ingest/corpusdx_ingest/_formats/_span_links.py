"""Standoff lines that give a span a concept's code in the place of a label, as CADEC's `TT` lines do."""

import re
from functools import lru_cache
from pathlib import PurePosixPath

from corpusdx_ingest._base import Annotation
from corpusdx_ingest._formats._messages import UNLABELLED
from corpusdx_ingest._ids import canonical_prefix, identifiers_in, is_resource, join_identifiers

_CONCEPT_NAME = re.compile(r"\|[^|]*(?:\||$)")
_NUMBER = re.compile(r"\d{4,}")


class SpanLink(Annotation):
    """A link for the mention that another file has at this span. Without one, it is a mention itself."""

    __slots__ = ()


@lru_cache(2**14)
def _codes(label: str) -> tuple[str, ...]:
    """The codes of `271782001 | Drowsy | + 30989003 | Knee pain |`; none for an ordinary label."""
    for text in (label, _CONCEPT_NAME.sub(" ", label)):
        words = [word for word in re.split(r"[\s+/,;|]+", text) if word not in ("", "or", "and")]
        if words and all(_NUMBER.fullmatch(word) or identifiers_in(word) for word in words):
            return tuple(dict.fromkeys(words))
    return ()


def as_span_link(one: Annotation, file: str) -> Annotation:
    """The annotation as a `SpanLink` if its label is a code. A folder such as `meddra` gives the prefix."""
    if one.link or not (codes := _codes(one.label)):
        return one
    folders = PurePosixPath(file).parts[-3:-1]
    prefix = next((f"{canonical_prefix(name)}:" for name in reversed(folders) if is_resource(name)), "")
    link = join_identifiers([prefix + code if code.isdigit() else code for code in codes])
    return SpanLink(UNLABELLED, one.fragments, one.text, link, one.line, one.file, is_aligned=one.is_aligned)
