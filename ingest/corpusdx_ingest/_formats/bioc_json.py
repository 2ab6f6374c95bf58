"""BioC JSON: a collection, a list of them, PubTator3's wrapper, or one document a line."""

import re
from collections.abc import Iterator

from corpusdx_ingest._base import Document
from corpusdx_ingest._files import Source
from corpusdx_ingest._formats import _json_stream, bigbio
from corpusdx_ingest._formats._bioc_document import Builder
from corpusdx_ingest._formats._interface import Format, ReadContext

_MARK = re.compile(r'"(?:passages|PubTator3)"\s*:\s*\[|"documents"\s*:\s*\[\s*[{\]]')


def detect(source: Source) -> bool:
    has_mark = _json_stream.starts_as_json(source) and bool(_MARK.search(source.head()))
    return has_mark and not bigbio.detect(source) and not _json_stream.describes_features(source)


def read(source: Source, context: ReadContext) -> Iterator[Document]:
    builder = Builder(context)
    for record in _json_stream.documents(source):
        if "passages" not in record.fields or "entities" in record.fields:
            raise record.wrong(
                "not BioC JSON: expected a collection with a `documents` key, or a document with `passages` "
                f"that hold its annotations, but the keys are {record.key_names()}."
            )
        yield builder.document(record)
    builder.finish()


FORMAT = Format("bioc-json", detect, read, (".bioc.json",))
