"""BioC XML: a collection of documents, with annotations in documents, passages or sentences."""

from collections.abc import Iterator
from typing import Any

from corpusdx_ingest._base import Annotation, Document, InputError
from corpusdx_ingest._files import Source, xml_stream
from corpusdx_ingest._formats._bioc_document import ANNOTATIONS, Builder
from corpusdx_ingest._formats._bioc_infons import Meaning
from corpusdx_ingest._formats._interface import Format, ReadContext
from corpusdx_ingest._formats._records import LINE, Record

_LISTS = {name: name + "s" for name in ("passage", "sentence", "annotation", "relation")}
_RELATION_TAGS = {"infon", "node"}
_MOST_INFONS_REMEMBERED = 2**14


def detect(source: Source) -> bool:
    root = xml_stream.root_name(source)
    return root == "collection" or (root == "document" and "<passage" in source.head())


class _Elements:
    """Turns the elements of one file into the records that `Builder` takes."""

    def __init__(self, builder: Builder, context: ReadContext) -> None:
        self._builder, self._context = builder, context
        self._meanings: dict[tuple[tuple[str, str], ...], Meaning] = {}

    def record(self, element: xml_stream.Element, *, has_annotations: bool = True) -> Record:
        line = xml_stream.line(element)
        infons: dict[str, str] = {}
        fields: dict[Any, Any] = {LINE: line, "infons": infons}
        for child in element:
            tag = str(child.tag).rpartition("}")[2]
            if tag == "annotation" and has_annotations:
                fields.setdefault(ANNOTATIONS, []).append(self._annotation(child))
            elif tag == "infon":
                key, value = child.get("key", ""), xml_stream.text(child)
                # A key given twice lists two values.
                earlier = infons.get(key, value)
                infons[key] = value if earlier == value else f"{earlier}|{value}"
            elif tag == "location":
                fields.setdefault("locations", []).append(dict(child.items()))
            elif tag == "relation" and _RELATION_TAGS.issuperset([part.tag for part in child]):
                fields.setdefault("relations", [{}])
            elif tag in _LISTS:
                inner = self.record(child, has_annotations=has_annotations and tag != "relation")
                fields.setdefault(_LISTS[tag], []).append(inner.fields)
            elif tag in ("id", "offset", "text") and tag not in fields:
                fields[tag] = xml_stream.text(child)
            elif tag != "node":
                message = f"The element <{tag}> is left out: BioC has no place for it here."
                self._context.report("unreadable_line", "error", message, line=xml_stream.line(child))
        return Record(fields, self._context.source.name, line)

    def _in_full(self, element: xml_stream.Element) -> Annotation:
        return self._builder.annotation(self.record(element, has_annotations=False))

    def _annotation(self, element: xml_stream.Element) -> Annotation:
        """The same as `_in_full`, but several times as fast for a plain annotation."""
        infons: tuple[tuple[str, str], ...] = ()
        spans, text = [], None
        for child in element:
            tag = child.tag
            if len(child):
                return self._in_full(element)
            if tag == "infon":
                infons += ((child.get("key", ""), child.text or ""),)
            elif tag == "text" and text is None:
                text = child.text or ""
            elif tag == "location":
                offset, length = child.get("offset", ""), child.get("length", "")
                digits = offset + length
                if not (offset and length and digits.isdigit() and digits.isascii() and len(digits) < 19):
                    return self._in_full(element)
                spans.append((start := int(offset), start + int(length)))
            else:
                return self._in_full(element)
        line = xml_stream.line(element)
        if (meaning := self._meanings.get(infons)) is None:
            if len(by_key := dict(infons)) < len(infons):
                return self._in_full(element)
            if len(self._meanings) > _MOST_INFONS_REMEMBERED:
                self._meanings.clear()
            meaning = self._meanings[infons] = self._builder.infons.meaning(by_key, line)
        label, link, is_part = meaning
        return Annotation(label, spans, text or "", link, line, None, is_part)


def read(source: Source, context: ReadContext) -> Iterator[Document]:
    if not detect(source):
        root = xml_stream.root_name(source)
        found = f"its root is <{root}>" if root else "it is not XML"
        raise InputError(source.name, 1, f"not BioC XML, whose root is <collection>: {found}.")
    builder = Builder(context)
    elements = _Elements(builder, context)
    for element in xml_stream.elements(source, "{*}document"):
        yield builder.document(elements.record(element))
    builder.finish()


FORMAT = Format("bioc-xml", detect, read, (".bioc", ".bioc.xml"))
