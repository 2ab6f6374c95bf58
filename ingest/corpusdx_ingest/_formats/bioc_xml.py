"""BioC XML: a collection of documents, with annotations in documents, passages or sentences."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from corpusdx_ingest._base import Document, InputError
from corpusdx_ingest._files import Source, xml_stream
from corpusdx_ingest._formats import _bioc_plain
from corpusdx_ingest._formats._bioc_document import Builder, xml_infons
from corpusdx_ingest._formats._interface import Format, ReadContext
from corpusdx_ingest._formats._records import LINE, Record

_LISTS = {name: name + "s" for name in ("passage", "sentence", "annotation", "relation")}


def detect(source: Source) -> bool:
    root = xml_stream.root_name(source)
    return root == "collection" or (root == "document" and "<passage" in source.head())


def _fields(element: xml_stream.Element, context: ReadContext) -> dict[Any, Any]:
    fields: dict[Any, Any] = {LINE: xml_stream.line(element)}
    infons = []
    for child in element:
        tag = str(child.tag).rpartition("}")[2]
        if tag == "infon":
            infons.append((child.get("key", ""), xml_stream.text(child)))
        elif tag == "location":
            fields.setdefault("locations", []).append(dict(child.items()))
        elif tag in _LISTS:
            fields.setdefault(_LISTS[tag], []).append(_fields(child, context))
        elif tag in ("id", "offset", "text") and tag not in fields:
            fields[tag] = xml_stream.text(child)
        elif tag != "node":
            message = f"The element <{tag}> is left out: BioC has no place for it here."
            context.report("unreadable_line", "error", message, line=xml_stream.line(child))
    fields["infons"] = xml_infons(infons)
    return fields


def _records(source: Source, builder: Builder, context: ReadContext) -> Iterator[Record]:
    """The documents: from the fast reader as far as the file is plain, then from the XML parser."""
    done = 0
    try:
        for record in _bioc_plain.records(source, builder):
            done += 1
            yield record
    except _bioc_plain.IrregularError:
        for element in islice(xml_stream.elements(source, "{*}document"), done, None):
            yield Record(_fields(element, context), source.name, xml_stream.line(element))


def read(source: Source, context: ReadContext) -> Iterator[Document]:
    if not detect(source):
        root = xml_stream.root_name(source)
        found = f"its root is <{root}>" if root else "it is not XML"
        raise InputError(source.name, 1, f"not BioC XML, whose root is <collection>: {found}.")
    builder = Builder(context)
    yield from map(builder.document, _records(source, builder, context))
    builder.finish()


FORMAT = Format("bioc-xml", detect, read, (".bioc", ".bioc.xml"))
