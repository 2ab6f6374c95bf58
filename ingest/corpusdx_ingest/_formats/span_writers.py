"""Writes text and spans, as JSON lines or as Parquet. Both hold all that is stored of a document."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from corpusdx_ingest._base import Annotation
from corpusdx_ingest._formats._writing import (
    ARTICLE_FIELDS,
    Lose,
    SourcedDocument,
    Writer,
    open_text,
    origin_fields,
)

_OFFSETS = [("start", pa.int64()), ("end", pa.int64())]
_SPAN = pa.struct(
    [
        *_OFFSETS,
        *((name, pa.string()) for name in ("label", "text", "link")),
        ("fragments", pa.list_(pa.struct(_OFFSETS))),
        ("is_part", pa.bool_()),
    ]
)
_SCHEMA = pa.schema(
    [
        ("id", pa.string()),
        ("text", pa.string()),
        ("spans", pa.list_(_SPAN)),
        ("passages", pa.list_(pa.struct([("type", pa.string()), *_OFFSETS]))),
        *((name, pa.string()) for name in ARTICLE_FIELDS),
        ("sentences", pa.int64()),
        ("is_sentence", pa.bool_()),
        ("source", pa.string()),
        ("annotated_labels", pa.list_(pa.string())),
    ]
)
_ROW_GROUP_BYTES = 2**24
_BYTES_OF_A_DICT = 600


def _span(annotation: Annotation) -> dict[str, Any]:
    return {
        "start": annotation.fragments[0][0],
        "end": max([end for _, end in annotation.fragments]),
        "label": annotation.label,
        "text": annotation.text,
        "link": annotation.link or "",
        "fragments": [{"start": start, "end": end} for start, end in annotation.fragments],
        "is_part": annotation.is_part,
    }


def _record(document: SourcedDocument) -> dict[str, Any]:
    return {
        "id": document.id,
        "text": document.text,
        "spans": [_span(annotation) for annotation in document.annotations],
        "passages": [
            {"type": one.type or "", "start": one.start, "end": one.end} for one in document.passages
        ],
        **origin_fields(document),
    }


def write_jsonl(documents: Iterable[SourcedDocument], path: Path, lose: Lose) -> None:
    with open_text(path) as file:
        for document in documents:
            file.write(json.dumps(_record(document), ensure_ascii=False) + "\n")


def _row_groups(documents: Iterable[SourcedDocument]) -> Iterator[list[dict[str, Any]]]:
    records, size = [], 0
    for document in documents:
        records.append(_record(document))
        size += len(document.text) + _BYTES_OF_A_DICT * (len(document.annotations) + len(document.passages))
        if size > _ROW_GROUP_BYTES:
            yield records
            records, size = [], 0
    if records:
        yield records


def write_parquet(documents: Iterable[SourcedDocument], path: Path, lose: Lose) -> None:
    with path.open("wb") as file, pq.ParquetWriter(file, _SCHEMA) as writer:
        for records in _row_groups(documents):
            writer.write_table(pa.Table.from_pylist(records, _SCHEMA))


JSONL = Writer(".jsonl", write_jsonl)
PARQUET = Writer(".parquet", write_parquet)
