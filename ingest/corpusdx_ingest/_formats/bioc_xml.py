"""BioC XML: a collection of documents, with annotations in documents, passages or sentences."""

from collections.abc import Iterator
from typing import Any

from corpusdx_ingest._base import Document, InputError
from corpusdx_ingest._files import Source, xml_stream
from corpusdx_ingest._formats._bioc_document import Builder
from corpusdx_ingest._formats._interface import Format, ReadContext
from corpusdx_ingest._formats._records import LINE, Record

_LISTS = {name: name + "s" for name in ("passage", "sentence", "annotation", "relation")}


def detect(source: Source) -> bool:
    root = xml_stream.root_name(source)
    return root == "collection" or (root == "document" and "<passage" in source.head())


def _fields(element: xml_stream.Element, context: ReadContext) -> dict[Any, Any]:
    fields: dict[Any, Any] = {LINE: xml_stream.line(element), "infons": {}}
    for child in element:
        tag = str(child.tag).rpartition("}")[2]
        if tag == "infon":
            key, value = child.get("key", ""), xml_stream.text(child)
            # A key given twice lists two values.
            earlier = fields["infons"].get(key, value)
            fields["infons"][key] = value if earlier == value else f"{earlier}|{value}"
        elif tag == "location":
            fields.setdefault("locations", []).append(dict(child.items()))
        elif tag in _LISTS:
            fields.setdefault(_LISTS[tag], []).append(_fields(child, context))
        elif tag in ("id", "offset", "text") and tag not in fields:
            fields[tag] = xml_stream.text(child)
        elif tag != "node":
            message = f"The element <{tag}> is left out: BioC has no place for it here."
            context.report("unreadable_line", "error", message, line=xml_stream.line(child))
    return fields


def read(source: Source, context: ReadContext) -> Iterator[Document]:
    if not detect(source):
        root = xml_stream.root_name(source)
        found = f"its root is <{root}>" if root else "it is not XML"
        raise InputError(source.name, 1, f"not BioC XML, whose root is <collection>: {found}.")
    builder = Builder(context)
    for element in xml_stream.elements(source, "{*}document"):
        yield builder.document(Record(_fields(element, context), source.name, xml_stream.line(element)))
    builder.finish()


FORMAT = Format("bioc-xml", detect, read, (".bioc", ".bioc.xml"))
