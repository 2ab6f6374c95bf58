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
    texts = (find(name) for find in finders for name in names)
    found = next((text for text in texts if text and text.path != source.path), None)
    if found is None:
        cause = (
            f"its text, {names[0]}, is missing. Put it beside this file, or give the folder that holds both."
        )
        raise InputError(source.name, None, cause)
    context.companions.append(found)
    name = found.path.name.removesuffix(".gz")
    return Document(name[:-4] if name.lower().endswith(".txt") else name, found.text(), file=found.name)
