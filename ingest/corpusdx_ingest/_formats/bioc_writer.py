"""Writes BioC, as XML or as JSON. Offsets count characters."""

import json
import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping
from itertools import pairwise
from pathlib import Path
from typing import Any
from xml.sax.saxutils import escape

from corpusdx_ingest._base import Annotation, Document, Passage
from corpusdx_ingest._formats._writing import (
    CONTROL,
    Lose,
    SourcedDocument,
    Writer,
    fitting_mention,
    fitting_text,
    inside_text,
    lose_passages,
    lose_sentences,
    open_text,
)

_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_NOTHING = re.compile(r"\A(?!)")
_UNFIT_IN_NAMES = re.compile(rf"[{CONTROL}]|^\s|\s$")
_XML_START = """<?xml version="1.0" encoding="UTF-8"?>
<collection>
<source>corpusdx</source><date></date><key></key>
"""
_JSON_START = '{"source": "corpusdx", "date": "", "key": "", "infons": {}, "documents": [\n'


def _between(text: str, passages: list[Passage]) -> str:
    """The characters that are in no passage."""
    ends = [0, *(passage.end for passage in passages)]
    starts = [*(passage.start for passage in passages), len(text)]
    return "".join(text[end:start] for end, start in zip(ends, starts, strict=True))


def _passages(document: Document, text: str, lose: Lose) -> list[Passage]:
    """BioC has no text outside passages, and a reader fills the gaps between them with spaces."""
    passages = [passage for passage in document.passages if passage.start < passage.end]
    overlap = any(later.start < earlier.end for earlier, later in pairwise(passages))
    if overlap or not passages or _between(text, passages).strip():
        passages = [Passage(None, 0, len(text))]
    passages[-1] = Passage(passages[-1].type, passages[-1].start, len(text))
    if text == document.text and _between(text, passages).strip(" "):
        lose("characters", document)
    lose_passages(document, [(passage.type, passage.start, passage.end) for passage in passages], lose)
    return passages


def _annotation(annotation: Annotation, number: int, mention: str) -> dict[str, Any]:
    infons = {"type": annotation.label}
    if annotation.link:
        infons["identifier"] = annotation.link
    if annotation.is_part:
        infons["CompositeRole"] = "IndividualMention"
    locations = [{"offset": start, "length": end - start} for start, end in annotation.fragments]
    return {"id": str(number), "infons": infons, "text": mention, "locations": locations}


def _record(document: SourcedDocument, unfit: re.Pattern[str], lose: Lose) -> dict[str, Any]:
    """The document in the shape of BioC JSON."""
    text = fitting_text(document, unfit, lose)
    passages = _passages(document, text, lose)
    lose_sentences(document, lose)
    starts = [passage.start for passage in passages]
    held: list[list[dict[str, Any]]] = [[] for _ in passages]
    for number, annotation in enumerate(inside_text(document, lose)):
        entry = _annotation(annotation, number, fitting_mention(document, annotation, unfit, lose))
        held[max(bisect_right(starts, annotation.fragments[0][0]) - 1, 0)].append(entry)
    origin = {"source": document.source, "annotated_labels": "|".join(document.annotated_labels)}
    return {
        "id": document.id,
        "infons": document.infons | origin,
        "passages": [
            {
                "offset": passage.start,
                "infons": {"type": passage.type} if passage.type else {},
                "text": text[passage.start : passage.end],
                "sentences": [],
                "annotations": annotations,
                "relations": [],
            }
            for passage, annotations in zip(passages, held, strict=True)
        ],
        "annotations": [],
        "relations": [],
    }


def _escaped(text: str) -> str:
    # A parser would turn a bare carriage return into a line feed.
    return escape(text).replace("\r", "&#13;")


def _infons(infons: Mapping[str, str]) -> str:
    return "".join(
        f'<infon key="{key}">{_escaped(_NOT_XML.sub(" ", value))}</infon>' for key, value in infons.items()
    )


def _xml_lines(record: Mapping[str, Any]) -> Iterator[str]:
    yield f"<document>\n<id>{_escaped(record['id'])}</id>{_infons(record['infons'])}\n"
    for passage in record["passages"]:
        yield f"<passage>{_infons(passage['infons'])}<offset>{passage['offset']}</offset>\n"
        yield f"<text>{_escaped(passage['text'])}</text>\n"
        for entry in passage["annotations"]:
            yield f'<annotation id="{entry["id"]}">{_infons(entry["infons"])}'
            for location in entry["locations"]:
                yield f'<location offset="{location["offset"]}" length="{location["length"]}"/>'
            yield f"<text>{_escaped(entry['text'])}</text></annotation>\n"
        yield "</passage>\n"
    yield "</document>\n"


def write_xml(documents: Iterable[SourcedDocument], path: Path, lose: Lose) -> None:
    with open_text(path) as file:
        file.write(_XML_START)
        for document in documents:
            file.write("".join(_xml_lines(_record(document, _NOT_XML, lose))))
        file.write("</collection>\n")


def write_json(documents: Iterable[SourcedDocument], path: Path, lose: Lose) -> None:
    with open_text(path) as file:
        file.write(_JSON_START)
        for index, document in enumerate(documents):
            file.write(
                ",\n" * bool(index) + json.dumps(_record(document, _NOTHING, lose), ensure_ascii=False)
            )
        file.write("\n]}\n")


XML = Writer(".xml", write_xml, _UNFIT_IN_NAMES, _UNFIT_IN_NAMES)
JSON = Writer(".json", write_json)
