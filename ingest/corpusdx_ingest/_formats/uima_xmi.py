"""UIMA CAS XMI, as INCEpTION and WebAnno export it: one document a file, offsets in UTF-16 code units."""

import re
from collections.abc import Iterator
from functools import lru_cache

from corpusdx_ingest._base import Document, InputError, limits
from corpusdx_ingest._files import Source, xml_stream
from corpusdx_ingest._formats import _inception, _layers
from corpusdx_ingest._formats._interface import Format, ReadContext
from corpusdx_ingest._formats._layers import Layer, Span
from corpusdx_ingest._formats._messages import too_large
from corpusdx_ingest._formats._offsets import Counting, Layout, Piece
from corpusdx_ingest._formats._records import Record

_NO_FEATURES = ("begin", "end", "sofa", "{http://www.omg.org/XMI}id")
_OF_RELATIONS = {"Governor", "Dependent", "referenceType", "referenceRelation"}
# libxml2 refuses the control characters that XML 1.1 allows, so private-use ones stand in while it parses.
_STAND_IN = 0x10FF00
_CONTROL = re.compile(rb"&#(?:x0*([01]?[0-9a-fA-F])|0*([12]?\d|3[01]));")
_RESTORED = {_STAND_IN + code: code for code in range(32)}


def detect(source: Source) -> bool:
    return xml_stream.root_name(source) == "XMI" and "uima/cas.ecore" in source.head()


def _with_stand_ins(blocks: Iterator[bytes]) -> Iterator[bytes]:
    def stand_in(found: re.Match[bytes]) -> bytes:
        return b"&#%d;" % (_STAND_IN + (int(found[1], 16) if found[1] else int(found[2])))

    return xml_stream.replace_references(blocks, _CONTROL, stand_in)


def _is_child_of_root(element: xml_stream.Element) -> bool:
    return (parent := element.getparent()) is not None and parent.getparent() is None


@lru_cache(2**8)
def _type(tag: str) -> str:
    """`{http:///webanno/custom.ecore}Disease` as `webanno.custom.Disease`."""
    return re.sub(r"^\{\w+:/+|\.ecore", "", tag).replace("/", ".").replace("}", ".")


def _span(element: xml_stream.Element, source: Source) -> Span:
    record = Record({}, source.name, xml_stream.line(element))
    features = {str(key): [str(value)] for key, value in element.items() if key not in _NO_FEATURES and value}
    for child in element:
        if child.text:
            features.setdefault(str(child.tag), []).append(child.text)
    restored = {key: [one.translate(_RESTORED) for one in values] for key, values in features.items()}
    start, end = (record.number(key, element.get(key, "0")) for key in ("begin", "end"))
    return Span(start, end, restored, record.line)


def read(source: Source, context: ReadContext) -> Iterator[Document]:
    texts: dict[str | None, str] = {}
    spans: dict[tuple[str | None, str], list[Span]] = {}
    sentences: list[str | None] = []
    title, first, count = None, None, 0
    for element in xml_stream.elements(source, rewrite=_with_stand_ins, only=_is_child_of_root):
        type, sofa = _type(str(element.tag)), element.get("sofa")
        if type == "uima.cas.Sofa" and (text := element.get("sofaString")) is not None:
            texts[name := element.get(_NO_FEATURES[-1])] = text.translate(_RESTORED)
            first = name if element.get("sofaID") == "_InitialView" else first
        elif type.endswith(".DocumentMetaData"):
            title = element.get("documentTitle")
        elif sofa is None or element.get("end") is None:
            continue
        elif not _OF_RELATIONS.isdisjoint(element.keys()):
            context.note("not_read", "Relations and chains are not read.", line=xml_stream.line(element))
        elif _layers.may_hold_mentions(type, context):
            spans.setdefault((sofa, type), []).append(_span(element, source))
            if (count := count + 1) > limits.DOCUMENT_ANNOTATIONS:
                raise too_large(source, xml_stream.line(element))
        elif type.endswith(".Sentence"):
            sentences.append(sofa)
        else:
            _layers.note_unread(type, context)
    if not texts:
        raise InputError(source.name, 1, "the XMI has no text: no <cas:Sofa> has a sofaString.")
    first = first or next(iter(texts))
    if len(texts) > 1:
        context.report("not_read", "warning", f"The file has {len(texts)} views; only the first is read.")
    document = Document(_inception.document_id(source, title), texts[first], line=1)
    document.sentences = sentences.count(first) or None
    layout, layers = Layout([Piece(0, document.text, 0, None)], Counting("utf-16")), []
    for (sofa, type), every in spans.items():
        if sofa == first:
            features = list(dict.fromkeys(key for span in every for key in span.features))
            moved = [Span(*layout.span(one.start, one.end, None), one.features, one.line) for one in every]
            layers.append(Layer(type, features, moved))
    _layers.annotate(document, layers, context)
    yield document


FORMAT = Format("uima-xmi", detect, read, (".xmi",))
