"""The names that tools and shared tasks give to keys, columns and features, and what such fields hold."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from corpusdx_ingest._base import Document
from corpusdx_ingest._formats._records import as_text
from corpusdx_ingest._ids import (
    NORMALISERS,
    canonical_prefix,
    is_resource,
    looks_like_identifier,
    normalize_identifier,
)

NO_FIELD = "none"
"""In the option `fields`, this says that the file has no such field."""

# For each role, the likeliest name comes first. Names are compared as `plain` spells them.
_NAMES = {
    "document": """documentid docid filename file document doc articleid abstractid noteid textid pmid
        pubmedid pmcid nctid tweetid recordid reportid sourceid dockey id uid idx sentenceid sentid""",
    "text": "text content fulltext rawtext documenttext body sentence passage context document abstract note",
    "tokens": "tokens words tokenizedtext token word sentences sentence text",
    "tags": """nertags ner nerlabels tags labels biotags iobtags iob2tags entitytags nertag tag label bio iob
        entities""",
    "spans": """spans entities ents ner mentions denotations annotations label labels entitymentions
        namedentities tags""",
    "start": """start begin startoffset beginoffset startchar charstart off0 startspan spanstart spanini
        startidx startindex startpos startposition offsetstart from offset""",
    "end": """end endoffset endchar charend off1 endspan spanend endidx endindex endpos endposition offsetend
        stop to""",
    "length": "length len",
    "offsets": "fragments spans span offsets charoffset locations location position positions offset range",
    "label": """label labels entitytype type entitygroup entitylabel nertag nertype tag category class
        entityclass semantictype labelname""",
    "mention": """mention text span mentiontext entitytext spantext textspan surface surfaceform word
        string str extraction phrase""",
    "identifier": """link identifier identifiers conceptid conceptids cui cuis umlscui code codes kbid
        normalized normalizedid dbid curie identity uri iri""",
}
NAMES = {role: tuple(names.split()) for role, names in _NAMES.items()}
_ARTICLE = {"pubmedid": "pmid"} | {name: name for name in ("pmid", "pmcid", "doi", "year", "journal")}
_ROW_IDS = ("id", "uid", "idx", "sentenceid", "sentid")
_ONE_IDENTIFIER = re.compile(r"[^|+;,\s][^|+;,]*")


@lru_cache(2**12)
def plain(name: str) -> str:
    """`UMLS_CUI` as `umlscui`."""
    return re.sub(r"[\W_]", "", name).lower()


def given(role: str, options: Mapping[str, Any]) -> str | None:
    """The field that the user has named for a role."""
    name = (options.get("fields") or {}).get(role)
    return None if name is None else str(name)


def candidates(role: str, keys: Iterable[str], options: Mapping[str, Any]) -> list[str]:
    """The keys whose names suit a role, the likeliest first; or only the one that the user has named."""
    by_name = {plain(key): key for key in reversed(list(keys))}
    if (name := given(role, options)) is not None:
        return [by_name[plain(name)]] if plain(name) in by_name else []
    found = [by_name[name] for name in NAMES[role] if name in by_name]
    if role == "identifier":
        found += [key for key in reversed(by_name.values()) if key not in found and resource_of(key)]
    return found


def pick(role: str, keys: Iterable[str], options: Mapping[str, Any]) -> str | None:
    return next(iter(candidates(role, keys, options)), None)


@lru_cache(2**12)
def resource_of(name: str) -> str | None:
    """The prefix that a field's name gives to its identifiers, as `mesh_id` does."""
    spellings = (plain(name), re.sub("(?:id|code)s?$", "", plain(name)))
    return next((canonical_prefix(one) for one in spellings if len(one) > 2 and is_resource(one)), None)


@lru_cache(2**16)
def link_field(name: str, value: str) -> str | None:
    """The identifier field for a value under this name. Bare numbers get the prefix that the name implies."""
    if resource := resource_of(name):
        return _ONE_IDENTIFIER.sub(lambda one: f"{resource}:{one[0]}" if one[0].isdigit() else one[0], value)
    return value or None


def _first(field: str) -> str:
    return re.split("[|+;,]", field, maxsplit=1)[0].strip()


def is_identifier(text: str) -> bool:
    """Whether the text starts with an identifier that shows its resource, and so is no label or local id."""
    return looks_like_identifier(first := _first(text)) or first.startswith(("http://", "https://"))


@lru_cache(2**14)
def label_by_resource(link: str | None) -> str:
    """The label of a mention that has only an identifier: its prefix, if it has one."""
    if not link or not looks_like_identifier(first := _first(link)):
        return ""
    return normalize_identifier(first).partition(":")[0]


class _IdKeys(NamedTuple):
    ids: tuple[str, ...]
    article: tuple[tuple[str, str], ...]


@lru_cache(2**8)
def _id_keys(keys: tuple[str, ...], named: str | None) -> _IdKeys:
    ids = candidates("document", keys, {"fields": {"document": named}})
    if named is None:
        # A PMID names the article, of which a record with its own id may be only a part.
        ids = [key for key in ids if plain(key) not in ("document", "doc")]
        ids.sort(key=lambda key: plain(key) not in ("documentid", "docid", "id"))
    return _IdKeys(tuple(ids), tuple((_ARTICLE[plain(key)], key) for key in keys if plain(key) in _ARTICLE))


def is_row_id(key: str) -> bool:
    """Whether a field of this name counts rows, so that rows with one value are no one document."""
    return plain(key) in _ROW_IDS


def article_ids(pairs: Iterable[tuple[str, Any]]) -> dict[str, str]:
    """A document's infons, from those of these names and values that describe its article."""
    found = {}
    for name, value in pairs:
        if (kind := _ARTICLE.get(plain(name))) and not isinstance(value, list | dict):
            text = as_text(value).strip()
            if spelt := NORMALISERS.get(kind, str)(text):
                found[kind] = spelt
    return found


def identify(document: Document, fields: Mapping[str, Any], options: Mapping[str, Any]) -> str | None:
    """Give the document the id and the article that a record states. Returns the key of the id, if any."""
    holders = [fields, *(inner for key in ("meta", "metadata") if isinstance(inner := fields.get(key), dict))]
    found = None
    document.has_own_id = False
    for holder in holders:
        keys = _id_keys(tuple(holder), given("document", options))
        document.infons = article_ids((kind, holder[key]) for kind, key in keys.article) | document.infons
        for key in keys.ids:
            name = "" if isinstance(holder[key], list | dict) else as_text(holder[key]).strip()
            is_count = is_row_id(key) and name.isdigit() and len(name) < 6
            is_own = not is_count or name == document.infons.get("pmid")
            if name and not document.has_own_id and (is_own or not found):
                document.id, document.has_own_id, found = name, is_own, key
    return found
