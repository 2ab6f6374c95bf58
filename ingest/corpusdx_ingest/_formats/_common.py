"""Small things that several readers say or check in the same way."""

from corpusdx_ingest._base import InputError, limits
from corpusdx_ingest._files import Source
from corpusdx_ingest._formats._interface import ReadContext

UNLABELLED = "Entity"


def quote(text: str) -> str:
    """A file's text, short enough for a message."""
    return repr(text if len(text) <= 80 else text[:77] + "...")


def file_name(source: Source) -> str:
    """The file's own name, as if it were not gzipped."""
    return source.path.name.removesuffix(".gz")


def ends_with_line_end(source: Source) -> bool:
    """A file that does not may have been cut off."""
    last = ""
    with source.open_text() as stream:
        while block := stream.read(2**20):
            last = block[-1]
    return last == "\n"


def unreadable_line(
    context: ReadContext,
    line: int,
    text: str,
    expected: str,
    document_id: str | None,
    file: str | None = None,
) -> None:
    context._unreadable_lines += 1
    if context._unreadable_lines > limits.UNREADABLE_LINES:
        cause = f"more than {limits.UNREADABLE_LINES:,} lines cannot be read, which is the limit"
        raise InputError(file or context.source.name, line, f"{cause}: {quote(text)} is not {expected}.")
    message = f"The line is left out: {quote(text)} is not {expected}."
    context.report("unreadable_line", "error", message, line=line, document_id=document_id, file=file)


def too_large(source: Source, line: int | None) -> InputError:
    cause = (
        f"the document is larger than the limit of {limits.DOCUMENT_CHARACTERS:,} characters, "
        f"{limits.DOCUMENT_ANNOTATIONS:,} annotations or {limits.DOCUMENT_TOKENS:,} lines of tokens."
    )
    return InputError(source.name, line, cause)


def cut_off(source: Source, line: int, text: str) -> InputError:
    cause = f"the file ends inside a line, {quote(text)}, so it is cut off. Copy or download it again."
    return InputError(source.name, line, cause)


def join_identifiers(identifiers: list[str]) -> str | None:
    """One identifier field for identifiers that the file lists apart. A variant has `|` inside it."""
    return (";" if "|" in "".join(identifiers) else "|").join(filter(None, identifiers)) or None
