"""Prepares OWL in RDF/XML for pronto. The hierarchy is the asserted subClassOf between named classes."""

import re
from collections.abc import Callable, Iterator
from urllib.parse import urljoin

from lxml import etree

from corpusdx_ingest._base import InputError, limits
from corpusdx_ingest._files import Source, xml_stream
from corpusdx_ingest._terminology.curies import curie
from corpusdx_ingest._terminology.owl import (
    BUILT_IN,
    COPY,
    OBO,
    OBO_IN_OWL,
    OWL,
    RDF,
    RDFS,
    terms,
    wrap,
    wrap_iri,
    wrap_reference,
)
from corpusdx_ingest._terminology.term import Notes, Term

_SKOS = "http://www.w3.org/2004/02/skos/core#"
_LABEL, _PARENT, _DEPRECATED = f"{{{RDFS}}}label", f"{{{RDFS}}}subClassOf", f"{{{OWL}}}deprecated"
_SYNONYM, _PREFERRED = f"{{{OBO_IN_OWL}}}hasExactSynonym", f"{{{_SKOS}}}prefLabel"
# Each statement that is kept: its name in the copy, and its value there, if it has one.
_KEPT: dict[str, tuple[str, Callable[[str], str | None]]] = {
    _LABEL: (_LABEL, str),
    _PREFERRED: (_LABEL, str),
    _PARENT: (_PARENT, lambda iri: None if iri in BUILT_IN else wrap_iri(iri)),
    _DEPRECATED: (_DEPRECATED, lambda flag: "true" if flag.lower() in ("true", "1") else None),
    f"{{{_SKOS}}}altLabel": (_SYNONYM, str),
    **{
        f"{{{OBO_IN_OWL}}}has{kind}Synonym": (_SYNONYM, str)
        for kind in ("Exact", "Narrow", "Broad", "Related")
    },
    **{
        tag: (tag, change)
        for tag, change in (
            (f"{{{OBO_IN_OWL}}}hasDbXref", wrap_reference),
            (f"{{{OBO_IN_OWL}}}hasAlternativeId", wrap),
            (f"{{{OBO}}}IAO_0100001", wrap),
        )
    },
}
_LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"
_BASE = "{http://www.w3.org/XML/1998/namespace}base"
_ENTITY = re.compile(r"<!ENTITY\s")
# Ontology editors abbreviate namespaces with entities. Short ones that hold no other cannot multiply.
_ABBREVIATION = re.compile(r"""<!ENTITY\s+[\w.-]+\s+(["'])[^"'&%<]{0,300}\1\s*>""")


def _nodes(source: Source) -> Iterator[xml_stream.Element]:
    """Each child of the root, whole. `xml_stream.elements` does not serve: classes nest, and use entities."""
    head = source.head()
    for declared in _ENTITY.finditer(head):
        if not _ABBREVIATION.match(head, declared.start()):
            cause = "declares an XML entity that is no plain abbreviation of a namespace. Write it out."
            raise InputError(source.name, head.count("\n", 0, declared.start()) + 1, cause)
    with source.open() as stream:
        parser = etree.iterparse(
            stream,
            resolve_entities=False,
            load_dtd=False,
            no_network=True,
            remove_comments=True,
            remove_pis=True,
        )
        size, nodes, last_line = 0, 0, 1
        try:
            for _, element in parser:
                size, nodes = size + len(element.text or ""), nodes + 1
                if size > limits.XML_RECORD_BYTES or nodes > limits.RECORD_NODES:
                    raise xml_stream.too_large(source, last_line)
                if (parent := element.getparent()) is not None and parent.getparent() is None:
                    size, nodes, last_line = 0, 0, element.sourceline or last_line
                    yield element
                    element.clear()
                    while element.getprevious() is not None:
                        del parent[0]
        except etree.XMLSyntaxError as error:
            raise xml_stream.refusal(source, error.lineno, error.msg) from None
        xml_stream.refuse_unknown_entities(source, parser.error_log)


def _iri(element: xml_stream.Element, attribute: str) -> str | None:
    value = element.get(f"{{{RDF}}}{attribute}")
    if value is None and attribute == "about" and (local := element.get(f"{{{RDF}}}ID")):
        value = f"#{local}"
    if value is None or ":" in value:
        return value
    try:
        return urljoin(element.getroottree().getroot().get(_BASE, ""), value)
    except ValueError:
        return value


def _expanded(tag: object) -> str:
    return tag[1:].replace("}", "", 1) if isinstance(tag, str) else ""


def _value(statement: xml_stream.Element) -> str | None:
    """A statement's object: a named node or a text. An anonymous node, such as a restriction, is none."""
    if resource := _iri(statement, "resource"):
        return resource
    if (node := next(statement.iterchildren("*"), None)) is not None:
        return _iri(node, "about")
    if not len(statement):
        return statement.text
    declared = statement.getroottree().docinfo.internalDTD
    texts = {entity.name: entity.content for entity in declared.iterentities()} if declared else {}
    parts = (f"{texts.get((entity.text or '').strip('&;')) or ''}{entity.tail or ''}" for entity in statement)
    return (statement.text or "") + "".join(parts)


def _statements(node: xml_stream.Element) -> Iterator[tuple[str, str]]:
    """Those that we need, as the copy spells them. English and untagged values come first."""
    stated = [(child.get(_LANGUAGE, "en"), child.tag, _value(child)) for child in node if child.tag in _KEPT]
    stated += [("en", tag, value) for tag, value in node.items() if tag in _KEPT]
    for _, tag, value in sorted(stated, key=lambda row: (row[0][:2].lower() != "en", row[1] == _PREFERRED)):
        if tag == _PARENT and value == f"{OBO_IN_OWL}ObsoleteClass":
            tag, value = _DEPRECATED, "true"
        name, change = _KEPT[str(tag)]
        if value and value.strip() and (changed := change(value.strip())):
            yield name, changed


def _copy(classes: dict[str, list[tuple[str, str]]]) -> bytes:
    """Each class once, at the top level, with one name; and each undefined parent declared."""
    root = etree.Element(f"{{{RDF}}}RDF", nsmap={"rdf": RDF, "rdfs": RDFS, "owl": OWL, "o": OBO_IN_OWL})
    etree.SubElement(root, f"{{{OWL}}}Ontology", {f"{{{RDF}}}about": COPY})
    parents = (value for statements in classes.values() for tag, value in statements if tag == _PARENT)
    for iri in dict.fromkeys([*classes, *parents]):
        node = etree.SubElement(root, f"{{{OWL}}}Class", {f"{{{RDF}}}about": iri})
        for tag, value in classes.get(iri, ()):
            if tag == _PARENT:
                etree.SubElement(node, tag, {f"{{{RDF}}}resource": value})
            elif tag != _LABEL or node.find(_LABEL) is None:
                etree.SubElement(node, tag).text = value
    return etree.tostring(root, xml_declaration=True, encoding="utf-8")


def read(source: Source, notes: Notes) -> Iterator[Term]:
    # RDF may speak of one class in many places, and say last that it is a class.
    statements: dict[str, list[tuple[str, str]]] = {}
    lines: dict[str, int | None] = {}
    for top in _nodes(source):
        for node in top.iter(f"{{{OWL}}}Class", f"{{{RDF}}}Description", f"{{{OWL}}}Ontology"):
            types = {_expanded(node.tag), *map(_value, node.iterchildren(f"{{{RDF}}}type"))}
            if f"{OWL}Ontology" in types and node is top:
                versions = [node.find(f"{{{OWL}}}{name}") for name in ("versionInfo", "versionIRI")]
                stated = [_value(version) for version in versions if version is not None]
                notes.version = notes.version or next((text.strip() for text in stated if text), None)
            elif (iri := _iri(node, "about")) and iri not in BUILT_IN:
                statements.setdefault(curie(iri), []).extend(_statements(node))
                if f"{OWL}Class" in types:
                    lines.setdefault(curie(iri), xml_stream.line(node))
    yield from terms(_copy({wrap_iri(identifier): statements[identifier] for identifier in lines}), lines)
