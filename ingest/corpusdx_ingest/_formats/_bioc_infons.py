"""Finds the label and the identifiers among the infons of a BioC annotation."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from corpusdx_ingest._formats._interface import ReadContext
from corpusdx_ingest._formats._messages import quote
from corpusdx_ingest._formats._records import as_text
from corpusdx_ingest._ids import codes_in, identifiers_in, is_resource, is_variant, join_identifiers

_LABEL_INFONS = ("type", "label", "entitytype", "category", "class")
_IDENTIFIER_INFONS = (
    *("identifier", "identifiers", "conceptid", "conceptids", "normalizedid", "normalized", "dbid"),
    *("concept", "cui", "umlscui", "meshid", "mesh", "omim", "ncbigene", "ncbigeneidentifier", "geneid"),
    *("entrezid", "ncbitaxonomy", "ncbitaxon", "taxid", "tmvar", "chebi", "uniprot", "nativeid"),
)
_NAMES_CODES = re.compile(r"code|norm|concept|ident|onto|(?<!annotator)(?<!user)(?<!annotation)(?<=.)ids?$")


@lru_cache(2**10)
def plain_key(key: str) -> str:
    """The infon's key in lower case, without punctuation."""
    return re.sub(r"[\W_]", "", key).lower()


class Meaning(NamedTuple):
    label: str
    link: str | None
    is_part: bool


class _Roles(NamedTuple):
    label: str | None
    links: list[str]
    """The keys that are known to hold identifiers, the preferred one first."""
    others: list[str]


def _text(value: Any) -> str:
    return (";".join(map(as_text, value)) if isinstance(value, list) else as_text(value)).strip()


class AnnotationInfons:
    """Reads the infons of one file's annotations."""

    def __init__(self, context: ReadContext) -> None:
        self._context = context
        self._wanted: str | None = context.options.get("identifier_infon")
        self._roles: dict[tuple[str, ...], _Roles] = {}
        self._unread: dict[str, int | None] = {}
        self._has_links = False

    def meaning(self, infons: Mapping[str, Any], line: int | None) -> Meaning:
        keys = tuple(infons)
        roles = self._roles.get(keys) or self._find_roles(keys, line)
        label = as_text(infons[roles.label]).strip() if roles.label else ""
        if roles.links or self._wanted:
            link = _link(infons, roles.links)
        else:
            link = self._unusual_link(infons, roles.others, label, line)
        return Meaning(label, link, infons.get("CompositeRole") == "IndividualMention")

    def _find_roles(self, keys: tuple[str, ...], line: int | None) -> _Roles:
        def among(option: str, usual: tuple[str, ...]) -> list[str]:
            if given := self._context.options.get(option):
                return [given] if given in keys else []
            return [key for name in usual for key in keys if plain_key(key) == name]

        label = next(iter(among("label_infon", _LABEL_INFONS)), None)
        others = [key for key in keys if key != label]
        roles = self._roles[keys] = _Roles(label, among("identifier_infon", _IDENTIFIER_INFONS), others)
        self._has_links = self._has_links or bool(roles.links)
        for key in others:
            self._unread.setdefault(key, line)
        return roles

    def _unusual_link(
        self, infons: Mapping[str, Any], keys: list[str], label: str, line: int | None
    ) -> str | None:
        """The identifiers of an infon that is named after the label or a resource, or that has their form."""
        for key in keys:
            if len(text := _text(infons[key])) < 2:
                continue
            is_named = plain_key(key) == plain_key(label) or is_resource(key)
            if is_variant(text) or (is_named and any(map(str.isdigit, text))):
                link = _link(infons, [key])
            else:
                link = join_identifiers(list(identifiers_in(text))) if text != "-1" or is_named else None
            if link:
                self._has_links = True
                message = (
                    f"Identifiers are taken from infons such as {quote(key)}. "
                    "The reader option identifier_infon names the only one to read."
                )
                self._context._report_once("identifiers_from", "info", message, line)
                return link
            if _NAMES_CODES.search(plain_key(key)) and codes_in(text):
                message = (
                    f"The infon {quote(key)} has values such as {quote(text)}, and is not read. "
                    "If they are identifiers, name it with the reader option identifier_infon."
                )
                self._context._report_once("identifiers_not_read", "warning", message, line)
        return None

    def finish(self) -> None:
        """Report a file in which no infon was read as identifiers."""
        if self._roles and not self._has_links and (self._wanted or self._unread):
            missing = f"the infon {quote(self._wanted)}" if self._wanted else "a usual identifier infon"
            message = (
                f"No annotation has {missing}, so none is linked. "
                f"The other infons are {quote(', '.join(self._unread))}; "
                "the reader option identifier_infon names the one that holds identifiers."
            )
            line = next(iter(self._unread.values()), None)
            self._context.report(
                "no_identifier_infon", "warning" if self._wanted else "info", message, line=line
            )


def _link(infons: Mapping[str, Any], keys: list[str]) -> str | None:
    """The identifier field: the first of these infons with a value, else NIL if one is null."""
    for key in keys:
        value = infons[key]
        text = ";".join(map(as_text, value)) if isinstance(value, list) else as_text(value)
        if text and not text.isspace():
            # A number under an infon such as `OMIM` has the infon for its prefix.
            return f"{key}:{text}" if text[0].isdigit() and is_resource(key) else text
    return "null" if any(infons[key] is None for key in keys) else None
