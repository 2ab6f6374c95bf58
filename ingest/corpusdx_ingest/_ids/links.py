"""Parses an annotation's identifier field into a link.

In a link's canonical spelling `|` joins separate identifiers, `,` related ones and `+` intersecting ones,
and `~` marks a related match. An identifier that could be misread stands in double quotes.
"""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from corpusdx_ingest._base import Severity
from corpusdx_ingest._ids.identifiers import (
    LOCAL,
    NAME_PREFIXES,
    canonical_prefix,
    curie,
    prefix_by_shape,
    split_prefix,
)

NIL = "NIL"

_NIL_SPELLINGS = frozenset(
    {"-", "-1", "–", "—", "nil", "none", "null", "nan", "n/a", "na", "unknown", "unk", "no_code", "nomap"}
    | {"cui-less", "cuiless", "cui_less", "concept_less", "id-less", "--nme--", "<nil>", "[nil]"}
)
# After a prefix these are not NIL, but the symbols of sodium or of genes.
_ALSO_SYMBOLS = frozenset({"na", "nan", "unk"})
_JOINERS = {"|": "separate", ";": "separate", ",": "separate", "+": "intersecting"}
# From the loosest join to the tightest.
_SIGNS = {"separate": "|", "related": ",", "intersecting": "+"}
_TIGHTNESS = list(_SIGNS).index
_JOINS = {sign: join for join, sign in _SIGNS.items()}
_FREE_TEXT = NAME_PREFIXES | {"TMVAR", "HGVS", "IRI"}

_MESH = re.compile(r"(?:MESH:)?[CD][0-9]{6}")
_SPELT_ITEM = re.compile(r'([|,+]?)(~?)("(?:[^"\\]|\\.)*+"|[^|,+~"]+)', re.DOTALL)
_QUOTED = r'~?"(?:NIL|[^"\\:a-z\0-\x1f]++:(?:[^"\\\0-\x1f]|\\["\\bfnrt]|\\u(?!d[89a-f])[0-9a-f]{4})++)"'
_ALL_QUOTED = re.compile(rf"{_QUOTED}(?:[|,+]{_QUOTED})*+")
_QUALIFIER = re.compile(r"\(\s*skos:\s*(\w*)\s*\)\s*", re.IGNORECASE)
_ACCESSION = re.compile(r"(?:[\w .#-]++:)+ *[\w.-]+|\*?[\w.-]*\d[\w.-]*|https?://\S+")
_PLAIN_ID = r"(?:[A-Za-z]++[:_][A-Z]?\d++|[CD]\d{6,9}+)"
_SPACED_IDS = re.compile(rf"\s*+{_PLAIN_ID}(?:(?:\s*/\s*|\s+){_PLAIN_ID})+\s*")
# Remarks that are not identifiers of the mention: a gene's or a cell line's species, a variant's group.
_NOTE = re.compile(
    r"\((?:Tax|Species):\d+\)|(?<=CVCL[_:]\w{4});\s*NCBITaxID:\d+"
    r"|;\s*(?:VariantGroup|Corresponding(?:Gene|Species)):[^;]*",
    re.IGNORECASE,
)
_VARIANT = re.compile(r"tmVar:[^|]*\||[cgmnpr]\|[a-z]|\|(?:SUB|DEL|INS|INDEL|DUP|FS|Allele)\|", re.IGNORECASE)
_HGVS = re.compile(r"(?:HGVS:)?((?:[A-Z][\w.()]++:)?[cgmnpr]\.(?=\S*\d)\S+)")
_SNP = re.compile(r"(?:RS#:|RSID:|dbSNP:(?:rs)?|(?:tmVar:)?rs)\d+(?:[,|]\d+)*", re.IGNORECASE)
_VARIANT_NOTE = re.compile(r"(?:^|;)\s*(?:VariantGroup|Corresponding(?:Gene|Species)|HGVS):")
_GENE_LABEL = r"(?:\b|_)(?i:gene|protein)(?![a-z])|Gene(?![a-z])|^FamilyName$|^DomainMotif$"
_NUMBER_BY_LABEL = [
    (re.compile(r"species|organism|taxon|strain|cell.?line", re.IGNORECASE), r"\d+", "NCBITAXON"),
    (re.compile(_GENE_LABEL), r"\d+", "NCBIGENE"),
    (re.compile(r"disease", re.IGNORECASE), r"\d{6}", "OMIM"),
]


class Identifier(NamedTuple):
    """One identifier of a link. NIL has no resource and no match type."""

    identifier: str
    resource: str | None
    is_nil: bool
    join_kind: str
    match_type: str | None


class Problem(NamedTuple):
    """A finding about an identifier field, before its file and line are known."""

    kind: str
    severity: Severity
    message: str


class Link(NamedTuple):
    """All that an annotation points to. `concept_link` is `link` without NIL, and None if nothing is left."""

    link: str
    concept_link: str | None
    identifiers: tuple[Identifier, ...]
    problems: tuple[Problem, ...]


class _Item(NamedTuple):
    join: str
    """How it is joined to the item before."""
    identifier: str
    is_related: bool = False


def parse_link(field: str | None, label: str, options: Mapping[str, Any] | None = None) -> Link | None:
    """Parse an identifier field; None if it holds no identifier."""
    if not field or not (field := field.strip()):
        return None
    options = options or {}
    if _MESH.fullmatch(field) and not any(map(options.get, ("nil", "prefix_by_label", "joiners"))):
        # By far the commonest field, so it skips the rules below.
        name = f"MESH:{field[-7:]}"
        return Link(name, name, (Identifier(name, "MESH", False, "single", "exact"),), ())
    problems: list[Problem] = []
    items = _quoted(field) or _variant(field) or list(_items(field, label, options, problems))
    if not items:
        return None
    identifiers = []
    for index, item in enumerate(items):
        joins = [neighbour.join for neighbour in items[max(index, 1) : index + 2]]
        join_kind = max(joins, key=_TIGHTNESS, default="single")
        if item.identifier == NIL:
            identifiers.append(Identifier(NIL, None, True, join_kind, None))
        else:
            resource = item.identifier.partition(":")[0]
            match_type = "related" if item.is_related else "exact"
            identifiers.append(Identifier(item.identifier, resource, False, join_kind, match_type))
    return Link(_spell(items), _spell(_without_nil(items)) or None, tuple(identifiers), tuple(problems))


def join_identifiers(identifiers: list[str]) -> str | None:
    """Join identifiers into one field: with `|`, or with `;` if one has a `|` inside it."""
    return (";" if "|" in "".join(identifiers) else "|").join(filter(None, identifiers)) or None


def is_variant(text: str) -> bool:
    """Whether the text is in tmVar's notation, where `|` is part of the identifier."""
    return _VARIANT.match(text) is not None


def is_snp(text: str) -> bool:
    """Whether the text is one or more dbSNP numbers, such as `RSID:113488022`."""
    return _SNP.fullmatch(text) is not None


def _unspell(link: str) -> list[_Item]:
    """The items of a link in its canonical spelling."""
    if link.partition(":")[0] in _FREE_TEXT:
        return [_Item("separate", link)]
    if link.startswith("~") and link[1:].partition(":")[0] in _FREE_TEXT:
        return [_Item("separate", link[1:], True)]
    return [
        _Item(_JOINS[sign or "|"], json.loads(text) if text[0] == '"' else text, bool(tilde))
        for sign, tilde, text in _SPELT_ITEM.findall(link)
    ]


def _quoted(field: str) -> list[_Item]:
    """The items of a field that has each identifier in double quotes, as `write` spells unusual links."""
    return _unspell(field) if field[-1] == '"' and _ALL_QUOTED.fullmatch(field) else []


def _variant(field: str) -> list[_Item]:
    """The tmVar or HGVS form and the dbSNP numbers in a variant's field; empty for any other field."""
    parts = [part.strip() for part in field.split(";")]
    forms = [f"TMVAR:{re.sub('(?i)^tmVar:', '', part)}" for part in parts if is_variant(part)]
    forms = forms or [f"HGVS:{hgvs[1]}" for part in parts if (hgvs := _HGVS.fullmatch(part))]
    if not forms and not _VARIANT_NOTE.search(field):
        return []
    snps = [f"DBSNP:rs{n}" for part in parts if is_snp(part) for n in re.findall(r"\d+", part)]
    return [_Item("separate", identifier) for identifier in dict.fromkeys(forms + snps)]


def _split(field: str, joiners: Mapping[str, str]) -> list[tuple[str, str]]:
    """Split a field at its joiners, into (kind of the join before it, piece) pairs."""
    if not any(sign in field for sign in joiners):
        return [("separate", field)]
    signs = "|".join(re.escape(sign) for sign in sorted(joiners, key=len, reverse=True))
    first, *rest = re.split(f"({signs})", field)
    return [("separate", first), *zip((joiners[sign] for sign in rest[::2]), rest[1::2], strict=True)]


def _pieces(field: str, joiners: Mapping[str, str] | None, nils: frozenset[str]) -> Iterator[tuple[str, str]]:
    if joiners is not None:
        yield from _split(field, joiners)
        return
    usual = {**_JOINERS, ",": "related"} if _QUALIFIER.search(field) else _JOINERS
    for stretch in field.split("|"):
        if _SPACED_IDS.fullmatch(stretch) and split_prefix(stretch.strip())[0] not in NAME_PREFIXES:
            stretch = ";".join(re.findall(_PLAIN_ID, stretch))
        pieces = _split(stretch, usual)
        texts = [text for _, piece in pieces if (text := _QUALIFIER.sub("", piece).strip())]
        # A comma or a plus sign inside a name joins nothing.
        if all(text.lower() in nils or _is_accession(text) for text in texts):
            yield from pieces
        else:
            yield "separate", stretch


def _is_accession(text: str) -> bool:
    prefix, rest = split_prefix(text)
    is_name = prefix in NAME_PREFIXES and not (text[0].isupper() and rest.isdigit())
    return not is_name and len(text) < 200 and _ACCESSION.fullmatch(text) is not None


def _items(field: str, label: str, options: Mapping[str, Any], problems: list[Problem]) -> Iterator[_Item]:
    nils = _NIL_SPELLINGS | {spelling.lower() for spelling in options.get("nil") or ()}
    defaults = options.get("prefix_by_label") or {}
    default = defaults.get(label) or defaults.get("*")
    is_related, numbered, bare = False, None, False
    for join, piece in _pieces(_NOTE.sub("", field), options.get("joiners"), nils):
        text = piece.strip()
        if qualifier := _QUALIFIER.match(text):
            is_related, text = not qualifier[1].lower().startswith("exact"), text[qualifier.end() :]
        elif join == "separate":
            is_related = False
        prefix, accession = split_prefix(text)
        if not accession:
            continue
        may_be_name = prefix in NAME_PREFIXES or accession.lower() in _ALSO_SYMBOLS
        if text.lower() in nils or (accession.lower() in nils and not may_be_name):
            yield _Item(join, NIL)
            continue
        if prefix is None:
            # A star marks a species that a tagger inferred.
            accession = re.sub(r"^\*(?=\d+$)", "", accession)
            prefix = (
                (numbered if accession.isdigit() else None)
                or (canonical_prefix(default) if default else None)
                or prefix_by_shape(accession)
                or _prefix_by_label(accession, label)
            )
            bare = bare or prefix is None
        else:
            # In `OMIM:114480,114500` the prefix holds for both.
            numbered = prefix if accession.isdigit() else None
        yield _Item(join, curie(prefix or LOCAL, accession), is_related)
    if bare:
        message = (
            f"The identifier field {field[:80]!r} of a {label!r} annotation names no resource, so it gets "
            f"the prefix {LOCAL}. Set the reader option prefix_by_label to name one."
        )
        problems.append(Problem("identifier_without_prefix", "warning", message))


def _prefix_by_label(accession: str, label: str) -> str | None:
    for labels, shape, prefix in _NUMBER_BY_LABEL:
        if labels.search(label) and re.fullmatch(shape, accession):
            return prefix
    return None


def _without_nil(items: list[_Item]) -> list[_Item]:
    kept, joins = [], []
    for item in items:
        joins.append(item.join)
        if item.identifier != NIL:
            kept.append(item._replace(join=min(joins, key=_TIGHTNESS)))
            joins = []
    return kept


def _spell(items: list[_Item]) -> str:
    spelt = []
    for item in items:
        text = item.identifier
        # Free text is always quoted among others, so that alone it needs no quotes.
        if len(items) > 1 if text.partition(":")[0] in _FREE_TEXT else re.search(r'[|,+~"]', text):
            text = json.dumps(text, ensure_ascii=False)
        spelt.append(_SIGNS[item.join] + "~" * item.is_related + text)
    return "".join(spelt)[1:]
