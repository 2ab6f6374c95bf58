"""XML in which elements give the offsets of mentions in a text near them, as in the DDI corpus.

`<sentence text="..."><entity charOffset="45-52;60-64" type="drug" text="..."/></sentence>`
"""

from collections.abc import Iterator, Mapping
from copy import deepcopy
from itertools import chain, islice
from typing import Any

from corpusdx_ingest._base import Document, InputError
from corpusdx_ingest._files import Element, Source, xml_stream
from corpusdx_ingest._formats import _readings, _xml_tree
from corpusdx_ingest._formats._choices import is_wanted_layer
from corpusdx_ingest._formats._field_names import plain
from corpusdx_ingest._formats._interface import Format, ReadContext
from corpusdx_ingest._formats._readings import CHARACTERS, Reading, both_ends
from corpusdx_ingest._formats._records import Record
from corpusdx_ingest._formats._span_fields import SpanParser, is_span
from corpusdx_ingest._formats._xml_tree import name

_NO_MENTIONS = {
    "token",
    "tok",
    "w",
    "word",
    "phrase",
    "dependency",
    "sentence",
    "section",
    "passage",
    "location",
}
_RELATIONS = {"pair", "ddi", "interaction", "relation"}
_SAMPLE_DOCUMENTS = 50


def _own_text(element: Element) -> str | None:
    """The text that an element gives in its attribute or its child `text`."""
    if (text := element.get("text")) is not None:
        return text
    child = next((one for one in element if name(one).lower() == "text" and not len(one)), None)
    return None if child is None else child.text or ""


def _fields(element: Element) -> dict[str, Any]:
    fields: dict[str, Any] = {str(key): value for key, value in element.items()}
    return fields | {"mention": element.text} if element.text and element.text.strip() else fields


def _mentions(holder: Element, options: Mapping[str, Any]) -> Iterator[Element]:
    for child in holder:
        if plain(name(child)) in _NO_MENTIONS:
            continue
        if child.attrib and is_span(_fields(child), options):
            yield child
        else:
            yield from _mentions(child, options)


def _holders(element: Element) -> Iterator[Element]:
    """The elements that have a text. Of a document and its sentences that both do, the sentences."""
    has_sentences = any(name(child) == "sentence" and child.get("text") is not None for child in element)
    if not has_sentences and _own_text(element) is not None:
        yield element
    else:
        for child in element:
            yield from _holders(child)


def _telling(tree: Element | None, options: Mapping[str, Any]) -> list[Element]:
    """The holders that show this format: those with a mention, or else sentences with a text."""
    holders = [] if tree is None else list(_holders(tree))
    annotated = [one for one in holders if next(_mentions(one, options), None) is not None]
    is_empty = [one for one in holders if name(one) == "sentence" or one.find("TAGS") is not None]
    return annotated or [one for one in is_empty if one.get("text") is not None or name(one) != "sentence"]


def detect(source: Source) -> bool:
    return "<infon" not in source.head() and bool(_telling(_xml_tree.sample(source), {}))


def _parts(
    element: Element, parser: SpanParser, reading: Reading, context: ReadContext
) -> Iterator[Document]:
    """Each text of a document, with its mentions."""
    for holder in _holders(element):
        part = Document(holder.get("id", ""), _own_text(holder) or "", is_sentence=name(holder) == "sentence")
        for mention in _mentions(holder, context.options):
            if not is_wanted_layer(name(mention), (), context):
                continue
            record = Record({}, context.source.name, xml_stream.line(mention))
            for annotation in parser.annotations([_fields(mention)], record):
                annotation.label = annotation.label or name(mention)
                part.annotations.append(annotation)
        _refuse_broken(holder, context)
        yield reading.apply(part)


def _refuse_broken(holder: Element, context: ReadContext) -> None:
    for child in holder:
        if name(child) in _RELATIONS:
            context.note("not_read", "Relations are not read.", line=xml_stream.line(child))
        elif name(child) == "entity" and not is_span(_fields(child), context.options):
            cause = 'the <entity> has no offsets, such as charOffset="45-52".'
            raise InputError(context.source.name, xml_stream.line(child), cause)


def _join(document: Document, parts: list[Document]) -> Document:
    at = 0
    for part in parts:
        for annotation in part.annotations:
            annotation.fragments = [(start + at, end + at) for start, end in annotation.fragments]
            document.annotations.append(annotation)
        at += len(part.text) + 1
    document.text = " ".join(part.text for part in parts)
    document.sentences = sum(part.is_sentence for part in parts) or None
    return document


def read(source: Source, context: ReadContext) -> Iterator[Document]:
    tree = _xml_tree.sample(source)
    empty = [one for one in (() if tree is None else tree) if name(one) == "document" and not len(one)]
    if not (holders := _telling(tree, context.options) or empty):
        cause = 'not XML with offsets, such as <sentence text="..."><entity charOffset="0-3"/></sentence>.'
        raise InputError(source.name, 1, cause)

    def refuse_stray(element: Element) -> None:
        if stray := _telling(element, context.options):
            cause = f"<{name(stray[0])}> has a text, but stands outside the documents."
            raise InputError(source.name, xml_stream.line(stray[0]), cause)

    parser = SpanParser(context.options)
    every = _xml_tree.documents(source, _xml_tree.document_tag(holders), context, refuse_stray)
    first = [(deepcopy(element), document) for element, document in islice(every, _SAMPLE_DOCUMENTS)]
    is_ddi = any(one.get("charOffset") for holder in holders for one in holder)
    reading = _readings.choose(
        both_ends(CHARACTERS, is_ddi),
        lambda reading: [part for element, _ in first for part in _parts(element, parser, reading, context)],
        context,
    )
    for element, document in chain(first, every):
        yield _join(document, list(_parts(element, parser, reading, context)))


FORMAT = Format("offset-xml", detect, read)
