"""spaCy's `.spacy` files, which need spaCy itself."""

import zlib
from collections.abc import Iterator
from typing import Any

from corpusdx_ingest._base import Annotation, Document, InputError, limits
from corpusdx_ingest._files import Source
from corpusdx_ingest._formats._choices import is_wanted_layer, listed, option
from corpusdx_ingest._formats._field_names import identify
from corpusdx_ingest._formats._interface import Format, ReadContext
from corpusdx_ingest._formats._messages import file_name

_ENTITIES = "ents"
_BLOCK = 2**16


def detect(source: Source) -> bool:
    with source.open() as stream:
        return file_name(source).lower().endswith(".spacy") and stream.read(1) == b"\x78"


def _packed(source: Source) -> bytes:
    """The file's bytes, once it is known that they unpack to no more than the limit."""
    with source.open() as stream:
        packed = stream.read()
    unpacker, left = zlib.decompressobj(), limits.expansion(len(packed))
    for start in range(0, len(packed), _BLOCK):
        if (left := left - len(unpacker.decompress(packed[start : start + _BLOCK]))) < 0:
            cause = f"unpacks to more than {limits.EXPANSION_RATIO} times its size, which is the limit."
            raise InputError(source.name, None, cause)
    return packed


def _docs(source: Source) -> Iterator[Any]:
    try:
        from spacy.tokens import DocBin
        from spacy.vocab import Vocab
    except ImportError:
        cause = "reading a .spacy file needs spaCy. Install it with: pip install 'corpusdx[spacy]'"
        raise InputError(source.name, None, cause) from None
    try:
        yield from DocBin(store_user_data=True).from_bytes(_packed(source)).get_docs(Vocab())
    except (zlib.error, ValueError, KeyError, IndexError, TypeError) as error:
        cause = f"not a DocBin of spaCy, or cut off ({' '.join(str(error).split())[:200]})."
        raise InputError(source.name, None, cause) from None


def _spans(doc: Any, context: ReadContext) -> list[Any]:
    groups = {name: list(spans) for name, spans in {_ENTITIES: doc.ents, **doc.spans}.items() if len(spans)}
    if not context.options.get("layer") and _ENTITIES in groups and len(groups) > 1:
        # A span group beside the entities mostly repeats them.
        others = listed(sorted(groups.keys() - {_ENTITIES}))
        message = (
            f"The entities are read, not the span groups {others}. Choose with {option('layer', 'NAME')}."
        )
        context.note("reading", message)
        return groups[_ENTITIES]
    return [
        span for name, spans in groups.items() if is_wanted_layer(name, groups, context) for span in spans
    ]


def read(source: Source, context: ReadContext) -> Iterator[Document]:
    for number, doc in enumerate(_docs(source), 1):
        document = Document(f"{file_name(source)}:{number}", doc.text, line=number)
        identify(document, {k: v for k, v in doc.user_data.items() if isinstance(k, str)}, context.options)
        document.annotations = [
            Annotation(
                span.label_, [(span.start_char, span.end_char)], span.text, span.kb_id_ or None, number
            )
            for span in _spans(doc, context)
        ]
        yield document


FORMAT = Format("spacy", detect, read, (".spacy",))
