"""The corpus formats, and the one way to read a file of any of them."""

from collections.abc import Iterator, Mapping
from functools import cache

from corpusdx_ingest._base import CorpusdxError, Document, InputError, limits
from corpusdx_ingest._files import Source, SourcePart
from corpusdx_ingest._formats import bigbio, bioc_json, bioc_xml, brat, conll, knowtator, pubtator
from corpusdx_ingest._formats._align import Aligner
from corpusdx_ingest._formats._common import too_large
from corpusdx_ingest._formats._interface import Format, ReadContext
from corpusdx_ingest._formats._relabel import Relabeller
from corpusdx_ingest._formats._unreadable import describe, looks_broken, not_a_corpus

__all__ = ["detect", "formats", "looks_broken", "read", "split", "why_unreadable"]

# In the order of detection: the loosest test comes last.
_BUILT_IN = (
    bioc_xml.FORMAT,
    knowtator.FORMAT,
    bigbio.FORMAT,
    bioc_json.FORMAT,
    brat.BRAT,
    brat.BIONLP,
    pubtator.FORMAT,
    conll.FORMAT,
)


@cache
def formats() -> Mapping[str, Format]:
    """Every format by name: the built-in ones, then those of the entry-point group `corpusdx.readers`."""
    from importlib.metadata import entry_points

    table = {format.name: format for format in _BUILT_IN}
    for entry in sorted(entry_points(group="corpusdx.readers"), key=lambda entry: entry.name):
        plugin = f"The reader plugin {entry.name!r} ({entry.value})"
        try:
            format = entry.load()
        except Exception as error:
            raise CorpusdxError(f"{plugin} cannot be loaded: {error!r}. Mend or uninstall it.") from error
        if not isinstance(format, Format):
            raise CorpusdxError(f"{plugin} is not a corpusdx_ingest.Format. Mend or uninstall it.")
        if table.setdefault(format.name, format) is not format:
            raise CorpusdxError(f"{plugin} takes the name {format.name!r}, which another format has.")
    return table


def detect(source: Source) -> Format | None:
    """The file's format, by its content. Of a standoff format, the annotation file is the one detected."""
    every = list(formats().values())
    # A plugin is asked first, as it may be for a dialect that a built-in reader would take and misread.
    return next(
        (format for format in every[len(_BUILT_IN) :] + list(_BUILT_IN) if format.detect(source)), None
    )


def why_unreadable(source: Source) -> InputError:
    """The error for a file that no format takes."""
    cause = not_a_corpus(source) or f"{describe(source)} The formats are {', '.join(formats())}."
    return InputError(source.name, 1 if source.head().strip() else None, cause)


def split(format: Format, source: Source, size: int) -> list[Source]:
    """The file in parts of about `size` bytes that can be read side by side; whole, where that cannot be."""
    return pubtator.split(source, size) if format is pubtator.FORMAT else [source]


def read(format: Format, source: Source, context: ReadContext) -> Iterator[Document]:
    """The file's documents, with passages, offsets in characters, and mentions checked against spans."""
    if not isinstance(source, SourcePart):
        _check_format(format, source)
    aligner, is_empty = Aligner(context), True
    relabel = Relabeller(context) if context.options.get("label_by_prefix") else None
    for document in format.read(source, context):
        if len(document.annotations) > limits.DOCUMENT_ANNOTATIONS:
            raise too_large(source, document.line)
        aligner.align(document)
        if len(document.text) > limits.DOCUMENT_CHARACTERS:
            raise too_large(source, document.line)
        if relabel:
            relabel(document)
        is_empty = False
        yield document
    if is_empty:
        raise InputError(source.name, None, f"holds no documents, read as {format.name}.")


def _check_format(format: Format, source: Source) -> None:
    """A format that was named, not detected, may be the wrong one."""
    if not format.detect(source):
        if cause := not_a_corpus(source):
            raise InputError(source.name, 1 if source.head().strip() else None, cause)
        other = detect(source)
        if other and other.read is not format.read:
            syntax = "XML, " if source.head().lstrip().startswith("<") else ""
            cause = (
                f"this is not {format.name}: it looks like {syntax}{other.name}. Name that format, or none."
            )
            raise InputError(source.name, 1, cause)
