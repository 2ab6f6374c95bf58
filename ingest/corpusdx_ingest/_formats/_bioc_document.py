"""Turns a BioC record into a document, for both the XML and the JSON reader."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from corpusdx_ingest._base import Annotation
from corpusdx_ingest._formats._bioc_infons import AnnotationInfons, plain_key
from corpusdx_ingest._formats._interface import ReadContext
from corpusdx_ingest._formats._messages import file_name, quote
from corpusdx_ingest._formats._offsets import Piece, PiecedDocument
from corpusdx_ingest._formats._records import Record, as_text
from corpusdx_ingest._ids import NORMALISERS

ANNOTATIONS = object()
"""The key under which a record may give annotations that `Builder` has made already."""

_READ_LISTS = ("passages", "sentences", "annotations")
_OTHER_PLACES = {"location", "offset", "offsets", "start", "begin", "span", "spans"}
_ARTICLE_INFONS = {
    "pmid": ("pmid", "articleidpmid", "pubmedid"),
    "pmcid": ("pmcid", "articleidpmc", "articleidpmcid", "pmc"),
    "doi": ("doi", "articleiddoi"),
    "year": ("year",),
    "journal": ("journaltitle", "journal"),
}
_ARTICLE_KEYS = {key for keys in _ARTICLE_INFONS.values() for key in keys}
_ARTICLE_SPELLINGS: dict[str, Callable[[str], str | None]] = {
    **NORMALISERS,
    "year": lambda text: text if re.fullmatch(r"\d{4}", text) else None,
    "journal": str,
}
# PubTator appends the citation to the journal: "J Things. 2019 Mar; 3(2) 1-9. doi: ...".
_CITATION = re.compile(r"\s*(?:;|\.\s+(?:19|20)\d\d\b).*", re.DOTALL)


def xml_infons(pairs: Iterable[tuple[str, str]]) -> dict[str, str]:
    """The infons of an XML element, by key. A key given twice lists two values."""
    infons: dict[str, str] = {}
    for key, value in pairs:
        earlier = infons.get(key, value)
        infons[key] = value if earlier == value else f"{earlier}|{value}"
    return infons


def _article(infons: Mapping[str, Any]) -> dict[str, str]:
    values = {plain_key(key): as_text(value).strip() for key, value in infons.items() if value != ""}
    if _ARTICLE_KEYS.isdisjoint(values):
        return {}
    found = {}
    for name, keys in _ARTICLE_INFONS.items():
        for key in keys:
            if (text := values.get(key)) and (value := _ARTICLE_SPELLINGS[name](text)):
                found[name] = value
                break
    if journal := _CITATION.sub("", found.pop("journal", "")[:1000]):
        found["journal"] = journal
    return found


class Builder:
    """Makes the documents of one file."""

    def __init__(self, context: ReadContext) -> None:
        self._context = context
        self._count = 0
        self.infons = AnnotationInfons(context)

    def document(self, record: Record) -> PiecedDocument:
        self._count += 1
        own_id = record.text("id").strip()
        name = own_id or f"{file_name(self._context.source)}:{self._count}"
        document = PiecedDocument(name, "", line=record.line, has_own_id=bool(own_id))
        infons, passages = record.mapping("infons"), record.records("passages")
        # PubTator3 puts these beside the infons.
        beside = {key: record.text(key) for key in ("pmid", "pmcid", "journal")}
        article = _article({**beside, "year": record.text("date")[:4]}) | _article(infons)
        for index, passage in enumerate(passages):
            own = passage.mapping("infons")
            kind = as_text(own.get("type") or own.get("section_type") or own.get("section")) or None
            if "ref" not in (as_text(own.get(key)).lower()[:3] for key in ("type", "section_type")):
                # After the front matter, only `article-id` infons describe the article itself.
                says = {key: value for key, value in own.items() if key.startswith("article-id")}
                article = _article(own if index == 0 or kind == "front" else says) | article
            self._passage(document, passage, index, kind)
        self._annotations(document, record, None)
        others = {key: as_text(value) for key, value in infons.items() if key not in _ARTICLE_INFONS}
        document.infons = others | article
        return document

    def _passage(self, document: PiecedDocument, passage: Record, index: int, kind: str | None) -> None:
        first, sentences = len(document.pieces), passage.records("sentences")
        offset, text = passage.integer("offset"), passage.text("text")
        if is_whole := bool(text.strip()) or not sentences:
            document.pieces.append(Piece(offset, text, index, kind))
        for sentence in sentences:
            if not is_whole:
                document.pieces.append(Piece(sentence.integer("offset"), sentence.text("text"), index, kind))
            self._annotations(document, sentence, len(document.pieces) - 1)
        if sentences:
            document.sentences = (document.sentences or 0) + len(sentences)
        self._annotations(document, passage, first)

    def _annotations(self, document: PiecedDocument, holder: Record, owner: int | None) -> None:
        for key, value in holder.fields.items():
            if key not in _READ_LISTS and isinstance(value, list) and value and isinstance(value[0], dict):
                what = "Relations" if key == "relations" else f"The entries under {quote(key)}"
                self._context.note("not_read", f"{what} are not read.", line=holder.line)
        made = holder.fields.get(ANNOTATIONS) or list(map(self.annotation, holder.records("annotations")))
        document.annotations += made
        document.owners += [owner] * len(made)

    def annotation(self, entry: Record) -> Annotation:
        infons, spans = entry.mapping("infons"), []
        for location in entry.records("locations"):
            start, length = location.integer("offset"), location.integer("length")
            if start is None or length is None:
                raise location.wrong("a location needs an offset and a length.")
            spans.append((start, start + length))
        if not spans and (stray := _OTHER_PLACES & entry.fields.keys()):
            raise entry.wrong(f"an annotation has `{min(stray)}`, where BioC has a list of `locations`.")
        label, link, is_part = self.infons.meaning(infons, entry.line)
        return Annotation(label, spans, entry.text("text"), link, entry.line, is_part=is_part)

    def finish(self) -> None:
        """Call this after the file's last document."""
        self.infons.finish()
