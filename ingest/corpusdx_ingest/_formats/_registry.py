"""The list of corpus formats, and detecting and reading a file in any of them."""

from collections.abc import Iterator, Mapping
from functools import cache
from pkgutil import resolve_name

from corpusdx_ingest._base import CorpusdxError, Document, InputError, limits
from corpusdx_ingest._files import Source, SourcePart
from corpusdx_ingest._formats._alignment import Aligner
from corpusdx_ingest._formats._interface import Format, ReadContext
from corpusdx_ingest._formats._label_by_prefix import relabeller
from corpusdx_ingest._formats._labels import LabelCheck
from corpusdx_ingest._formats._messages import too_large
from corpusdx_ingest._formats._unknown_files import describe, is_damaged, not_a_corpus

PLAIN_TEXT = "text"
"""The format that is read only when asked for, since any file could be a text."""
SPAN_TABLE = "span-table"
GENERAL = frozenset(
    {
        "tokens-tags",
        "text-spans",
        "spacy",
        "uima-xmi",
        "webanno-tsv",
        "offset-xml",
        "inline-xml",
        "span-list",
        SPAN_TABLE,
    }
)
"""The formats in which corpora of the other formats often come with a copy or an extract of themselves."""

# MODULE:NAME of each format, in the order of detection: the loosest test comes last.
_BUILT_IN = (
    "bioc_xml:FORMAT",
    "knowtator:FORMAT",
    "uima_xmi:FORMAT",
    "webanno_tsv:FORMAT",
    "spacy_docbin:FORMAT",
    "tokens_tags:FORMAT",
    "text_spans:FORMAT",
    "bigbio:FORMAT",
    "bioc_json:FORMAT",
    "brat:BRAT",
    "brat:BIONLP",
    "pubtator:FORMAT",
    "conll:FORMAT",
    "offset_xml:FORMAT",
    "inline_xml:FORMAT",
    "span_tables:TABLE",
    "span_tables:LIST",
    "plain_texts:FORMAT",
)


@cache
def _built_in() -> tuple[Format, ...]:
    return tuple(resolve_name(f"{__package__}.{entry}") for entry in _BUILT_IN)


@cache
def formats() -> Mapping[str, Format]:
    """Every format by name: the built-in ones, then those of the entry-point group `corpusdx.readers`."""
    from importlib.metadata import entry_points

    table = {format.name: format for format in _built_in()}
    replaceable = {*GENERAL, PLAIN_TEXT}
    for entry in sorted(entry_points(group="corpusdx.readers"), key=lambda entry: entry.name):
        plugin = f"The reader plugin {entry.name!r} ({entry.value})"
        try:
            format = entry.load()
        except Exception as error:
            raise CorpusdxError(f"{plugin} cannot be loaded: {error!r}. Mend or uninstall it.") from error
        if not isinstance(format, Format):
            raise CorpusdxError(f"{plugin} is not a corpusdx_ingest.Format. Mend or uninstall it.")
        if format.name in replaceable:
            replaceable.remove(format.name)
            del table[format.name]
        if table.setdefault(format.name, format) is not format:
            raise CorpusdxError(f"{plugin} takes the name {format.name!r}, which another format has.")
    return table


def detect(source: Source) -> Format | None:
    """The file's format, judged by its content. The text of a standoff file has none."""
    # A plugin is asked first, as it may be for a dialect that a built-in reader would take and misread.
    own = {id(format) for format in _built_in()}
    ordered = sorted(formats().values(), key=lambda format: id(format) in own)
    asked = (format for format in ordered if format.name != PLAIN_TEXT or id(format) not in own)
    return next((format for format in asked if format.detect(source)), None)


def why_unreadable(source: Source) -> InputError:
    """The error for a file that no format detects."""
    cause = not_a_corpus(source) or f"{describe(source)} The formats are {', '.join(formats())}."
    return InputError(source.name, 1 if source.head().strip() else None, cause)


def looks_broken(source: Source) -> bool:
    """Whether a file that no format detects is a damaged corpus file, and not a licence or the like."""
    return is_damaged(source, tuple(suffix for format in formats().values() for suffix in format.suffixes))


def read(format: Format, source: Source, context: ReadContext) -> Iterator[Document]:
    """The file's documents, with passages, offsets in characters, and mentions checked against spans."""
    if not isinstance(source, SourcePart):
        _check_format(format, source)
    aligner, check_labels, is_empty = Aligner(context), LabelCheck(context), True
    relabel = relabeller(context) if context.options.get("label_by_prefix") else None
    for document in format.read(source, context):
        if len(document.annotations) > limits.DOCUMENT_ANNOTATIONS:
            raise too_large(source, document.line)
        aligner.align(document)
        if len(document.text) > limits.DOCUMENT_CHARACTERS:
            raise too_large(source, document.line)
        if not document.text or document.text.isspace():
            message = "The document has no text, which lowers every figure per document."
            context.report("no_text", "warning", message, line=document.line, document_id=document.id)
        check_labels(document)
        if relabel:
            relabel(document)
        is_empty = False
        yield document
    if is_empty:
        raise InputError(source.name, None, f"holds no documents, read as {format.name}.")


def _check_format(format: Format, source: Source) -> None:
    """Refuse a file that was given with --format but is plainly no corpus, or looks like another format."""
    if format.detect(source):
        return
    if not_a_corpus(source):
        raise why_unreadable(source)
    if (other := detect(source)) and other.read is not format.read:
        syntax = "XML, " if source.head().lstrip().startswith("<") else ""
        cause = f"this is not {format.name}: it looks like {syntax}{other.name}."
        raise InputError(source.name, 1, f"{cause} Correct --format, or leave it out.")
