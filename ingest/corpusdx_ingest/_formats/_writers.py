"""The list of formats that can be written."""

from pkgutil import resolve_name
from typing import TYPE_CHECKING, cast

if TYPE_CHECKING:
    from corpusdx_ingest._formats._writing import Writer

WRITERS = {
    "pubtator": "pubtator_writer:WRITER",
    "bioc-xml": "bioc_writer:XML",
    "bioc-json": "bioc_writer:JSON",
    "brat": "brat_writer:WRITER",
    "conll": "token_writers:CONLL",
    "jsonl": "span_writers:JSONL",
    "parquet": "span_writers:PARQUET",
    "tokens-jsonl": "token_writers:JSONL",
}
"""The MODULE:NAME of each format's writer."""


def writer(name: str) -> "Writer":
    return cast("Writer", resolve_name(f"{__package__}.{WRITERS[name]}"))
