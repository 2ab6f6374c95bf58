"""Streams the documents of an XML corpus whose tags are not known in advance."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import chain

from lxml import etree

from corpusdx_ingest._base import Document
from corpusdx_ingest._files import Element, Source, xml_stream
from corpusdx_ingest._formats._field_names import candidates, given, identify, plain
from corpusdx_ingest._formats._interface import ReadContext
from corpusdx_ingest._formats._messages import file_name

ROOT = "end-of-file"
"""The element put around the file, which may have no root. Errors name it if the file is cut off."""

_PROLOG = re.compile(rb"(?:\s+|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^\[>]*(?:\[.*?\]\s*)?>)*+", re.DOTALL)
_DOCUMENTS = re.compile(r"doc|abs|\w*(?:document|article|citation|record)|note|report|label|text|abstract")
_PARTS = re.compile(r"s|se|p|sent|sentence|plain|para|paragraph|sec|section|passage|div|line|seg|unit|title")
_COLLECTIONS = re.compile(
    r"corpus|collection|\w*set|\w*(?:documents|docs|sentences|articles|abstracts|records)"
)
_MEDLINE = re.compile(r"(?:MEDLINE|PMID):\s*\d+")
_SAMPLE_CHARACTERS = 2**20


def name(element: Element) -> str:
    """The element's tag without its namespace."""
    return str(element.tag).rpartition("}")[2]


def _rooted(blocks: Iterator[bytes]) -> Iterator[bytes]:
    first = next(blocks, b"")
    prolog = _PROLOG.match(first)
    at = prolog.end() if prolog else 0
    return chain([first[:at] + f"<{ROOT}>".encode() + first[at:]], blocks, [f"</{ROOT}>".encode()])


def sample(source: Source) -> Element | None:
    """The tree of the file's start, as far as it can be parsed; None if the file is not XML."""
    if not xml_stream.root_name(source):
        return None
    with source.open_text() as stream:
        head = stream.read(_SAMPLE_CHARACTERS)
    parser = etree.XMLParser(
        encoding="utf-8", recover=True, resolve_entities=False, no_network=True, remove_comments=True,
        remove_pis=True,
    )  # fmt: skip
    start = head[: head.rfind(">") + 1].lstrip().encode()
    with suppress(etree.XMLSyntaxError):
        return etree.fromstring(next(_rooted(iter([start]))), parser)
    return None


def _lineage(element: Element) -> list[Element]:
    """The element and those around it, the outermost first."""
    return [*reversed(list(element.iterancestors())), element][1:]


def document_tag(holders: list[Element]) -> str:
    """The tag of the elements that are documents, from the elements of a sample that hold annotated text."""
    lineages = [_lineage(holder) for holder in holders[:100]]
    paths = [tuple(one.tag for one in lineage) for lineage in lineages]
    lineage = lineages[paths.index(Counter(paths).most_common(1)[0][0])]
    for element in lineage:
        parent = element.getparent()
        if parent is not None and sum(one.tag == element.tag for one in parent) > 1:
            if not _PARTS.fullmatch(plain(name(element))) or element is lineage[0] or _is_collection(parent):
                return str(element.tag)
            break
    single = [one for one in lineage if not _is_collection(one)] or lineage[-1:]
    return str(next((one for one in single if _DOCUMENTS.fullmatch(plain(name(one)))), single[0]).tag)


def _is_collection(element: Element) -> bool:
    return _COLLECTIONS.fullmatch(plain(name(element))) is not None


def _is_whole_file(element: Element) -> bool:
    is_alone = len(_lineage(element)) == 1 and element.getnext() is None
    return is_alone and not _PARTS.fullmatch(plain(name(element)))


def documents(
    source: Source, tag: str, context: ReadContext, on_other: Callable[[Element], None]
) -> Iterator[tuple[Element, Document]]:
    """Each document's element, and a document with its id. `on_other` gets the elements between them."""
    count = 0

    def is_outermost(element: Element) -> bool:
        return next(element.iterancestors(tag), None) is None

    for element in xml_stream.elements(
        source, tag, ROOT, named_characters=True, rewrite=_rooted, only=is_outermost
    ):
        for other in element if element.tag == ROOT else element.itersiblings(preceding=True):
            if other.tag != tag:
                on_other(other)
        if element.tag == ROOT:
            continue
        count += 1
        document = Document(f"{file_name(source)}:{count}", "", line=xml_stream.line(element))
        leaves = {name(one): one.text for one in reversed(list(element.iter())) if not len(one) and one.text}
        ids = {
            key: leaves[key]
            for key in candidates("document", leaves, context.options)
            if len(leaves[key]) < 200
        }
        found = identify(document, {**ids, **{str(k): v for k, v in element.items()}}, context.options)
        stated = next((text.strip() for text in leaves.values() if _MEDLINE.fullmatch(text.strip())), None)
        if not found and stated and not given("document", context.options):
            document.id, document.has_own_id = stated, True
        elif not found and count == 1 and _is_whole_file(element):
            document.id, document.has_own_id = file_name(source).rpartition(".")[0] or document.id, True
        if plain(element.get("db", "")) in ("medline", "pubmed") and document.id.isdigit():
            document.infons.setdefault("pmid", document.id)
        document.is_sentence = plain(name(element)) in ("s", "sent", "sentence")
        yield element, document
