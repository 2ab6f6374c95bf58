"""Reads corpora, terminologies and article metadata.

The names below are what a reader plugin needs. Every module of this package is private.
"""

from corpusdx_ingest._base import Annotation, CorpusdxError, Document, InputError, Passage
from corpusdx_ingest._files import Source
from corpusdx_ingest._formats import Format, ReadContext

__all__ = [
    "Annotation",
    "CorpusdxError",
    "Document",
    "Format",
    "InputError",
    "Passage",
    "ReadContext",
    "Source",
]
