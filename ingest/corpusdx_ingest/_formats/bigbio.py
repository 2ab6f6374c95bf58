"""BigBIO's `kb` schema, as JSON Lines or Parquet."""

import re
from collections.abc import Iterator

from corpusdx_ingest._base import Annotation, Document
from corpusdx_ingest._files import Source
from corpusdx_ingest._formats import _columnar, _json_stream
from corpusdx_ingest._formats._interface import Format, ReadContext
from corpusdx_ingest._formats._messages import file_name
from corpusdx_ingest._formats._offsets import Piece, PiecedDocument
from corpusdx_ingest._formats._records import Record, as_text
from corpusdx_ingest._ids import is_variant, join_identifiers, split_prefix

_COLUMNS = ("passages", "entities")
_MARK = re.compile(r'"offsets"\s*:\s*\[|"text"\s*:\s*\[\s*"')
_NOWHERE = -1
"""The offset that BigBIO's loaders write for what has no place in the text."""


def detect(source: Source) -> bool:
    if _columnar.is_parquet(source):
        return set(_COLUMNS) <= set(_columnar.column_names(source) or ())
    head = source.head()
    is_kb = re.search(r'"(?:passages|entities)"\s*:', head) and re.search(r'"(?:document_id|passages)"', head)
    return (
        _json_stream.starts_as_json(source) and bool(is_kb and _MARK.search(head)) and '"infons"' not in head
    )


def _parts(record: Record) -> tuple[list[str], list[tuple[int, int]]]:
    """The texts and the spans of a passage or an entity."""
    pairs = record.values("offsets")
    if pairs and not isinstance(pairs[0], list):
        pairs = [pairs]
    texts = record.values("text")
    if not all(isinstance(pair, list) and len(pair) == 2 for pair in pairs):
        raise record.wrong("`offsets` must be a list of [start, end] pairs.")
    if any(isinstance(text, list | dict) for text in texts):
        raise record.wrong("`text` must be a list of strings.")
    spans = [(record.number("offsets", start), record.number("offsets", end)) for start, end in pairs]
    return [as_text(text) for text in texts], spans


def identifier(entry: Record) -> str:
    """The identifier in one entry of `normalized`."""
    resource, accession = entry.text("db_name").strip(), entry.text("db_id").strip()
    # Variants are filed under `custom`, or under dbSNP though they have no number there.
    is_bare = accession and not split_prefix(accession)[0] and not is_variant(accession)
    return f"{resource}:{accession}" if is_bare and resource not in ("", "custom") else accession


def _join_repeats(document: Document, context: ReadContext) -> None:
    """Make one annotation of entries that differ only in their identifiers, as other formats have it."""
    alike: dict[object, list[tuple[Annotation, list[str]]]] = {}
    kept = []
    for one in document.annotations:
        if one.link and one.fragments:
            earlier = alike.setdefault((one.label, *one.fragments), [])
            # An entry that repeats an identifier too is a duplicate, which stays for the audit to find.
            if first := next((pair for pair in earlier if one.link not in pair[1]), None):
                first[1].append(one.link)
                continue
            earlier.append((one, [one.link]))
        kept.append(one)
    joined = [(one, links) for group in alike.values() for one, links in group if len(links) > 1]
    for one, links in joined:
        one.link = join_identifiers(links)
    if joined:
        message = (
            f"{sum(len(links) for _, links in joined):,} entries that differ only in their identifiers are "
            f"joined into {len(joined):,}. The reader option join_repeats=false keeps them apart."
        )
        context.report("entries_joined", "info", message, line=document.line, document_id=document.id)
    document.annotations = kept


def _document(record: Record, context: ReadContext) -> Document:
    if missing := [key for key in _COLUMNS if key not in record.fields]:
        raise record.wrong(
            f"not BigBIO's kb schema: `{missing[0]}` is not among the keys {record.key_names()}."
        )
    if (name := record.text("document_id").strip()) == "NULL":
        name = ""
    # `id` is only a running number, and some corpora copy it to `document_id`.
    is_own = bool(name) and not (name == record.text("id") and name.isdigit() and len(name) < 6)
    name = name or record.text("id") or f"{file_name(context.source)}:{record.line}"
    document = PiecedDocument(name, "", line=record.line, has_own_id=is_own)
    for index, passage in enumerate(record.records("passages")):
        texts, spans = _parts(passage)
        for at, text in enumerate(texts):
            offset = spans[at][0] if at < len(spans) and spans[at][0] != _NOWHERE else None
            document.pieces.append(Piece(offset, text, index, passage.text("type") or None))
    for entity in record.records("entities"):
        if "offsets" not in entity.fields:
            raise entity.wrong(f"an entity has no `offsets` among its keys {entity.key_names()}.")
        texts, spans = _parts(entity)
        if len(texts) == len(spans):
            texts = [text for _, text in sorted(zip(spans, texts, strict=True))]
        if all(start == _NOWHERE for start, _ in spans):
            spans = []
        link = join_identifiers([identifier(entry) for entry in entity.records("normalized")])
        label = entity.text("type").strip()
        document.annotations.append(Annotation(label, spans, " ... ".join(texts), link, record.line))
    if context.options.get("join_repeats", True):
        _join_repeats(document, context)
    document.owners = [None] * len(document.annotations)
    if any(record.fields.get(key) for key in ("relations", "events", "coreferences")):
        context.note("not_read", "Relations, events and coreferences are not read.", line=record.line)
    return document


def read(source: Source, context: ReadContext) -> Iterator[Document]:
    for record in _columnar.rows(source) if _columnar.is_parquet(source) else _json_stream.documents(source):
        yield _document(record, context)


FORMAT = Format("bigbio", detect, read)
