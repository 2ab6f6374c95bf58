"""Recognises identifiers by their form, in places that may as well hold other text: notes, labels, infons."""

import re
from functools import lru_cache

from corpusdx_ingest._ids.identifiers import looks_like_identifier, split_prefix

_FIELD_END = re.compile(r"""[;|,+()\[\]"'\t\v]|\s/\s|(?<=\d{4})/(?=[A-Za-z])""")
_PLAIN_NIL = re.compile(r"cui.?less|concept.?less|no_code|nil|-1", re.IGNORECASE)
_CODE = re.compile(r"(?=.*\d)[\w.:/-]{3,40}")
_LONGEST = 2**12


def _words(field: str) -> list[str]:
    """The field's words, or the whole field if it is one identifier such as `SNOMED CT: 90560007`."""
    return [field] if looks_like_identifier(field) else [word.rstrip(".:") for word in field.split()]


def _resource(identifier: str) -> tuple[str | None, int]:
    prefix, accession = split_prefix(identifier)
    return prefix, 0 if prefix else len(accession)


@lru_cache(2**14)
def identifiers_in(text: str) -> tuple[str, ...]:
    """The identifiers that a note lists, as in `C0025598; metformin; Organic Chemical`.

    One that stands amid prose, as in `perhaps not C0025598`, does not count.
    """
    if _PLAIN_NIL.fullmatch(text := text.strip()):
        return (text,)
    found: list[str] = []
    for field in _FIELD_END.split(text[:_LONGEST]):
        is_leading = True
        for word in _words(field.strip()):
            if not looks_like_identifier(word):
                is_leading = False
            elif is_leading or (found and _resource(word) == _resource(found[0])):
                found.append(word)
    return tuple(dict.fromkeys(found))


def codes_in(text: str) -> list[str]:
    """The fields that may be identifiers of any resource, such as `8000/3`: one word with a digit."""
    fields = map(str.strip, _FIELD_END.split(text[:_LONGEST]))
    return [word for field in fields if all(map(_CODE.fullmatch, field.split())) for word in field.split()]


def may_hold_identifier(text: str) -> bool:
    """Whether a text in which `identifiers_in` finds nothing may hold one all the same."""
    return bool(codes_in(text)) or any(map(looks_like_identifier, re.findall(r"[\w:]+", text[:_LONGEST])))
