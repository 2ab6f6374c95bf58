"""Knowtator 1 (`<annotations>`) and Knowtator 2 (`<knowtator-project>`); the text is in another file."""

import re
from collections.abc import Iterator
from functools import lru_cache

from corpusdx_ingest._base import Annotation, Document, InputError, limits
from corpusdx_ingest._files import Source, xml_stream
from corpusdx_ingest._formats._interface import Format, ReadContext
from corpusdx_ingest._formats._messages import file_name, too_large
from corpusdx_ingest._formats._records import Record
from corpusdx_ingest._formats._standoff_text import document_from_text
from corpusdx_ingest._ids import split_prefix


def detect(source: Source) -> bool:
    root, head = xml_stream.root_name(source), source.head()
    if root == "knowtator-project":
        # A project's profiles have the same root.
        return "<document" in head
    return root == "annotations" and ("textSource" in head or "<mention " in head)


def _document(source: Source, context: ReadContext, *stated: str | None) -> Document:
    own = re.sub(r"(\.knowtator)?\.xml$", "", file_name(source), flags=re.IGNORECASE)
    names = [re.split(r"[/\\]", name)[-1] for name in (*stated, own) if name]
    usable = (name for name in names if len(name.encode()) < 240)
    candidates = (form for name in usable for form in (name.removesuffix(".txt") + ".txt", name))
    return document_from_text(source, context, *dict.fromkeys(candidates), own)


@lru_cache(2**14)
def _label_and_link(kind: str) -> tuple[str, str | None]:
    prefix, accession = split_prefix(kind)
    if prefix == "IRI":
        return re.split("[/#]", kind)[-1], None
    if prefix and re.fullmatch(r"\S+", accession) and " " not in kind:
        return prefix, kind
    return kind, None


def _annotation(source: Source, element: xml_stream.Element, kind: str, text: str | None) -> Annotation:
    record = Record({}, source.name, xml_stream.line(element))
    spans = [
        (record.number("start", span.get("start")), record.number("end", span.get("end")))
        for span in element.iterchildren("span")
    ]
    label, link = _label_and_link(kind.strip())
    return Annotation(label, spans, text, link, record.line, source.name)


def _attribute(element: xml_stream.Element, child: str) -> str:
    found = next(element.iterchildren(child), None)
    return "" if found is None else found.get("id", "")


def _version_1(source: Source, context: ReadContext, root: xml_stream.Element) -> Document:
    document = _document(source, context, root.get("textSource"))
    classes = {
        entry.get("id"): _attribute(entry, "mentionClass") for entry in root.iterchildren("classMention")
    }
    if (slot := next(root.iter("hasSlotMention"), None)) is not None:
        context.note("not_read", "Slots are not read.", line=xml_stream.line(slot))
    for element in root.iterchildren("annotation"):
        spanned = next(element.iterchildren("spannedText"), None)
        text = None if spanned is None else xml_stream.text(spanned)
        kind = classes.get(_attribute(element, "mention"), "")
        document.annotations.append(_annotation(source, element, kind, text))
    return document


def _version_2(source: Source, context: ReadContext, holder: xml_stream.Element) -> Document:
    document = _document(source, context, holder.get("text-file"), holder.get("id"))
    if (graph := holder.find("graph-space")) is not None:
        context.note("not_read", "Relations are not read.", line=xml_stream.line(graph))
    for element in holder.iterchildren("annotation"):
        annotation = _annotation(source, element, _attribute(element, "class"), None)
        cuts = sorted(
            zip(annotation.fragments, map(xml_stream.text, element.iterchildren("span")), strict=True)
        )
        if all(text or start == end for (start, end), text in cuts):
            annotation.text = " ... ".join(text for _, text in cuts if text)
        document.annotations.append(annotation)
        if len(document.annotations) > limits.DOCUMENT_ANNOTATIONS:
            raise too_large(source, annotation.line)
    return document


def read(source: Source, context: ReadContext) -> Iterator[Document]:
    root = xml_stream.root_name(source)
    if root == "annotations":
        for element in xml_stream.elements(source, "annotations"):
            yield _version_1(source, context, element)
    elif root == "knowtator-project":
        for element in xml_stream.elements(source, "document"):
            yield _version_2(source, context, element)
    else:
        raise InputError(source.name, 1, "not Knowtator, whose root is <annotations> or <knowtator-project>.")


FORMAT = Format("knowtator", detect, read, (".knowtator.xml",), is_standoff=True)
