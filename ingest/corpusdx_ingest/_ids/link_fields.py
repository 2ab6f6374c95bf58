"""Spells a link as an identifier field that `parse_link` reads back whole, with no reader option."""

import json
import re
from collections.abc import Iterator

from corpusdx_ingest._ids.links import (
    _NOTE,
    _SIGNS,
    _VARIANT_NOTE,
    NIL,
    _Item,
    _unspell,
    join_identifiers,
    parse_link,
)


def _canonical(field: str | None) -> str | None:
    return link.link if (link := parse_link(field, "")) else None


def _joined(items: list[_Item], texts: list[str]) -> str:
    return "".join(_SIGNS[item.join] + text for item, text in zip(items, texts, strict=True))[1:]


def _usual_fields(items: list[_Item]) -> Iterator[str]:
    """The spellings that published corpora use, the plainest first."""
    identifiers = [item.identifier for item in items]
    yield _joined(items, identifiers)
    yield ";".join(identifiers)
    yield _joined(
        items, [f"(skos:{'related' if one.is_related else 'exact'}){one.identifier}" for one in items]
    )


def _in_quotes(identifier: str) -> str:
    quoted = json.dumps(identifier, ensure_ascii=False)
    return re.sub(r"[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]", lambda odd: f"\\u{ord(odd[0]):04x}", quoted)


def link_field(link: str) -> str:
    """The field for a link in its canonical spelling. It has no tab, line break or control character."""
    items = _unspell(link)
    usual = (field for field in _usual_fields(items) if field.isprintable() and _canonical(field) == link)
    return next(usual, None) or _joined(
        items, ["~" * one.is_related + _in_quotes(one.identifier) for one in items]
    )


def separate_fields(field: str) -> list[str]:
    """A field as several, one for each separate identifier, if `join_identifiers` makes it whole again."""
    parts = re.split(r"\|", field) if ";" not in field else field.split(";")
    return (
        parts
        if all(":" in part or part == NIL for part in parts) and join_identifiers(parts) == field
        else [field]
    )


def has_remarks(field: str) -> bool:
    """Whether a field, as a file gave it, says more than its link: a gene's species, a variant's gene."""
    return bool(_NOTE.search(field) or _VARIANT_NOTE.search(field))
