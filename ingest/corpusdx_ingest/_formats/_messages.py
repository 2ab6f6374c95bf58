"""Errors and findings that several readers share."""

from corpusdx_ingest._base import InputError, limits
from corpusdx_ingest._files import Source
from corpusdx_ingest._formats._interface import ReadContext

UNLABELLED = "Entity"


def quote(text: str) -> str:
    """The text in quotes, shortened to fit in a message."""
    return repr(text if len(text) <= 80 else text[:77] + "...")


def file_name(source: Source) -> str:
    """The file's name without its folders and without `.gz`."""
    return source.path.name.removesuffix(".gz")


def ends_with_line_end(source: Source) -> bool:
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
    """Report a line that is left out; refuse the file when there are too many."""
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


def refuse_if_cut_off(source: Source, line: int, text: str) -> None:
    """Call this when the last line is incomplete. Raises if that line has no line end either."""
    if not ends_with_line_end(source):
        cause = f"the file ends inside a line, {quote(text)}, so it is cut off. Copy or download it again."
        raise InputError(source.name, line, cause)
