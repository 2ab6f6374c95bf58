"""Finds the text that a standoff file annotates."""

from collections.abc import Callable

from corpusdx_ingest._base import Document, InputError
from corpusdx_ingest._files import Source
from corpusdx_ingest._formats._interface import ReadContext


def document_from_text(source: Source, context: ReadContext, *names: str) -> Document:
    """Start a document from the first file in `names` found beside `source`, or elsewhere in the corpus."""
    finders: list[Callable[[str], Source | None]] = [source.sibling]
    if find_text := context.options.get("find_text"):
        finders.append(lambda name: find_text(name, source))
    texts = ((name, find(name)) for find in finders for name in names)
    for name, found in texts:
        if found and found.path != source.path:
            context.companions.append(found)
            return Document(
                name[:-4] if name.lower().endswith(".txt") else name, found.text(), file=found.name
            )
    cause = f"its text, {names[0]}, is missing. Put it beside this file, or name its folder with --texts."
    raise InputError(source.name, None, cause)
