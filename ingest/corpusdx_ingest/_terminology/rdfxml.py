"""OWL in RDF/XML. The hierarchy is the asserted subClassOf between named classes.

pronto reads a file of the shape that OBO releases have. The code here checks for that shape, finds the line
numbers, which pronto does not keep, and reads the files that pronto refuses or would read only in part.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from urllib.parse import urljoin

from lxml import etree

from corpusdx_ingest._base import InputError, limits
from corpusdx_ingest._files import Source, xml_stream
from corpusdx_ingest._terminology import pronto_reader
from corpusdx_ingest._terminology.curies import cross_reference, curie
from corpusdx_ingest._terminology.owl import BUILT_IN, OBO_IN_OWL, OWL, RDFS, REDIRECT_TAGS
from corpusdx_ingest._terminology.term import Notes, Term, to_term

_RDF, _SKOS = "http://www.w3.org/1999/02/22-rdf-syntax-ns#", "http://www.w3.org/2004/02/skos/core#"
_OBO_TAGS = REDIRECT_TAGS | {
    f"{RDFS}label": "name",
    f"{_SKOS}prefLabel": "name",
    f"{RDFS}subClassOf": "is_a",
    f"{OWL}deprecated": "is_obsolete",
    f"{OBO_IN_OWL}hasDbXref": "xref",
    f"{_SKOS}altLabel": "synonym",
    **{f"{OBO_IN_OWL}has{kind}Synonym": "synonym" for kind in ("Exact", "Narrow", "Broad", "Related")},
}
_OBSOLETE_PARENT = ("is_a", f"{OBO_IN_OWL}ObsoleteClass")
_LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"
_BASE = "{http://www.w3.org/XML/1998/namespace}base"
_ENTITY = re.compile(r"<!ENTITY\s")
# Ontology editors abbreviate namespaces with entities. Short ones that hold no other cannot multiply.
_ABBREVIATION = re.compile(r"""<!ENTITY\s+[\w.-]+\s+(["'])[^"'&%<]{0,300}\1\s*>""")


def _nodes(source: Source) -> Iterator[xml_stream.Element]:
    """Each child of the root. Unlike `xml_stream.elements`, it allows nested tags and short entities."""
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
    value = element.get(f"{{{_RDF}}}{attribute}")
    if value is None and attribute == "about" and (local := element.get(f"{{{_RDF}}}ID")):
        value = f"#{local}"
    if value is None or ":" in value:
        return value
    try:
        return urljoin(element.getroottree().getroot().get(_BASE, ""), value)
    except ValueError:
        return value


def _tag_iri(tag: object) -> str:
    return tag[1:].replace("}", "", 1) if isinstance(tag, str) else ""


def _value(statement: xml_stream.Element) -> str | None:
    """The IRI or text that a statement points to; None for an anonymous node, such as a restriction."""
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


def _subjects(source: Source, notes: Notes) -> Iterator[tuple[str, bool, xml_stream.Element]]:
    """Each element that describes an IRI: its identifier, whether it declares a class, and the element."""
    for top in _nodes(source):
        for node in top.iter(f"{{{OWL}}}Class", f"{{{_RDF}}}Description", f"{{{OWL}}}Ontology"):
            types = {_tag_iri(node.tag), *map(_value, node.iterchildren(f"{{{_RDF}}}type"))}
            if f"{OWL}Ontology" in types and node is top:
                versions = [node.find(f"{{{OWL}}}{name}") for name in ("versionInfo", "versionIRI")]
                stated = [_value(version) for version in versions if version is not None]
                notes.version = notes.version or next((text.strip() for text in stated if text), None)
            elif (iri := _iri(node, "about")) and iri not in BUILT_IN:
                yield curie(iri), f"{OWL}Class" in types, node


def _suits_pronto(node: xml_stream.Element) -> bool:
    """Whether pronto reads all that this element says about its class. It drops the rest in silence."""
    if node.tag != f"{{{OWL}}}Class" or len(node.attrib) > 1 or len(list(node.iterancestors())) > 1:
        return False
    label = node.find(f"{{{RDFS}}}label")
    for child in node:
        if not (tag := _OBO_TAGS.get(_tag_iri(child.tag))) or not (value := _value(child)):
            continue
        if tag == "name":
            is_read = label is not None and label.get(_LANGUAGE, "en") == "en" and not len(label)
        elif tag == "is_a":
            is_read = value == child.get(f"{{{_RDF}}}resource") and (tag, value) != _OBSOLETE_PARENT
        elif tag == "is_obsolete":
            is_read = value in ("true", "false")
        elif tag == "xref":
            is_read = not (len(child) or (len(value.split()) > 1 and cross_reference(value.strip())))
        else:
            is_read = not (len(child) or _SKOS in _tag_iri(child.tag))
        if not is_read:
            return False
    return True


def _statements(node: xml_stream.Element) -> Iterator[tuple[str, str]]:
    """The element's statements as (OBO tag, value). English and untagged values come first."""
    stated = [(child.get(_LANGUAGE, "en"), child.tag, _value(child)) for child in node.iterchildren("*")]
    stated += [("en", tag, value) for tag, value in node.items()]
    for _, name, value in sorted(stated, key=lambda row: (row[0][:2].lower() != "en", _SKOS in str(row[1]))):
        if (tag := _OBO_TAGS.get(_tag_iri(name))) and value:
            yield ("is_obsolete", "true") if (tag, value) == _OBSOLETE_PARENT else (tag, value)


def read(source: Source, notes: Notes) -> Iterator[Term]:
    lines: dict[str, int | None] = {}
    suits_pronto = True
    for identifier, is_class, node in _subjects(source, notes):
        is_bare = not len(node) and len(node.attrib) == 1
        suits_pronto = suits_pronto and (is_bare or (identifier not in lines and _suits_pronto(node)))
        if is_class:
            lines.setdefault(identifier, xml_stream.line(node))
    if suits_pronto and (terms := pronto_reader.read(source, lines)):
        return iter(terms)
    # RDF may describe one class in many places.
    statements: dict[str, list[tuple[str, str]]] = defaultdict(list)
    for identifier, _, node in _subjects(source, notes):
        statements[identifier] += _statements(node)
    return (to_term(identifier, line, statements[identifier]) for identifier, line in lines.items())
