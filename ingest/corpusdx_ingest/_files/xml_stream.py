"""Streaming XML. No entity is expanded and nothing outside the file is loaded."""

import re
from collections.abc import Callable, Iterable, Iterator
from html.entities import html5
from itertools import chain
from typing import TypeAlias

from lxml import etree

from corpusdx_ingest._base import InputError, limits
from corpusdx_ingest._files.source import Source

Element: TypeAlias = etree._Element
Rewrite = Callable[[Iterator[bytes]], Iterator[bytes]]
"""Changes a file's blocks of UTF-8 before they are parsed."""

_PROLOG = re.compile(r"\s+|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^\[>]*(?:\[.*?\]\s*)?>", re.DOTALL)
_TAG = re.compile(r"<(?:[\w.-]+:)?([\w.-]+)")
_BLOCK = 2**16
_LAST_EXACT_LINE = 65535


def root_name(source: Source) -> str | None:
    """The name of the root element, without its prefix; None if the file does not start as XML."""
    head, at = source.head(), 0
    while skipped := _PROLOG.match(head, at):
        at = skipped.end()
    return tag[1] if (tag := _TAG.match(head, at)) else None


def text(element: Element) -> str:
    """All the text inside the element, that of inline markup too."""
    return "".join(element.itertext()) if len(element) else element.text or ""


def line(element: Element) -> int | None:
    """The line of the element's start tag."""
    number = element.sourceline
    if number and number > _LAST_EXACT_LINE and element.text:
        # Past that line, libxml2 gives the line on which the element's first text ends.
        return max(number - element.text.count("\n"), _LAST_EXACT_LINE)
    return number


def _blocks(source: Source) -> Iterator[bytes]:
    if source.encoding == "utf-8":
        with source.open() as stream:
            while block := stream.read(_BLOCK):
                yield block
    else:
        with source.open_text("") as decoded:
            while characters := decoded.read(_BLOCK):
                yield characters.encode()


def replace_references(
    blocks: Iterator[bytes], pattern: re.Pattern[bytes], replace: Callable[[re.Match[bytes]], bytes]
) -> Iterator[bytes]:
    """Replace references such as `&ndash;` or `&#12;`, also where a block's end cuts one."""
    held = b""
    for block in blocks:
        block = held + block
        cut = re.search(rb"&#?\w*\Z", block[-40:])
        held = cut[0] if cut else b""
        if whole := block[: len(block) - len(held)]:
            yield pattern.sub(replace, whole)
    if held:
        yield held


def _with_numeric_references(blocks: Iterator[bytes]) -> Iterator[bytes]:
    """Replace named characters such as `&ndash;` by numeric references."""

    def numbers(name: re.Match[bytes]) -> bytes:
        return b"".join(b"&#%d;" % ord(one) for one in html5.get(name[1].decode(), "")) or name[0]

    return replace_references(blocks, re.compile(rb"&(\w+;)"), numbers)


def refusal(source: Source, number: int | None, message: str) -> InputError:
    message = re.sub(r", line \d+, column.*", "", message, flags=re.DOTALL).strip()[:200]
    if re.search(r"Entity '.*' not defined", message):
        cause = f"{message}, and entities are never expanded. Write the character itself."
    elif "depth" in message:
        cause = f"the XML is nested deeper than the limit of {limits.XML_NESTING} levels."
    elif re.search("XML_PARSE_HUGE|huge text|too long|too big", message):
        cause = f"a text or tag is longer than the limit of {limits.XML_TEXT_BYTES:,} bytes."
    else:
        cause = f"not well-formed XML, or cut off: {message}."
    return InputError(source.name, number or 1, cause)


def refuse_unknown_entities(source: Source, logged: Iterable[etree._LogEntry]) -> None:
    """Raise for an undeclared entity, which libxml2 drops with only a warning if the file names a DTD."""
    for entry in logged:
        if entry.type_name.endswith("UNDECLARED_ENTITY"):
            raise refusal(source, entry.line, entry.message)


def too_large(source: Source, number: int) -> InputError:
    cause = (
        f"a record after this line is larger than the limit of {limits.XML_RECORD_BYTES:,} bytes "
        f"or {limits.RECORD_NODES:,} tags."
    )
    return InputError(source.name, number, cause)


def _refuse_entities(source: Source, number: int) -> InputError:
    return InputError(source.name, number, "declares XML entities, which are never expanded. Write them out.")


def elements(
    source: Source,
    *tags: str,
    named_characters: bool = False,
    rewrite: Rewrite | None = None,
    only: Callable[[Element], bool] | None = None,
) -> Iterator[Element]:
    """Yield each complete element with one of these tags. Each is cleared after use, so they must not nest.

    With `named_characters`, the standard names that HTML and JATS share, such as `&ndash;`, are read too.
    Elements for which `only` is false stay in the tree, as parts of larger ones.
    """
    head = source.head()
    if entity := re.search(r"<!ENTITY\s+[^%\s]", head):
        raise _refuse_entities(source, head.count("\n", 0, entity.start()) + 1)
    parser = etree.XMLPullParser(
        tag=tags or None,
        encoding="utf-8",
        resolve_entities=False,
        load_dtd=False,
        no_network=True,
        remove_comments=True,
        remove_pis=True,
    )
    pending, nodes, last_line, is_first = 0, 0, 1, True
    blocks = rewrite(_blocks(source)) if rewrite else _blocks(source)
    blocks = _with_numeric_references(blocks) if named_characters else blocks
    for index, block in enumerate(chain(blocks, [b""])):
        try:
            if not block:
                parser.close()
            elif index == 0 and block[:1].isspace():
                # Nothing may stand before the declaration, so blank lines there move behind it.
                parser.feed(re.sub(rb"\A(\s+)(<\?xml[^>]*>)", rb"\2\1", block))
            else:
                parser.feed(block)
        except etree.XMLSyntaxError as error:
            raise refusal(source, error.lineno, error.msg) from None
        refuse_unknown_entities(source, parser.feed_error_log)
        pending, nodes = pending + len(block), nodes + block.count(b"<")
        for _, element in parser.read_events():
            if only and not only(element):
                continue
            dtd = element.getroottree().docinfo.internalDTD if is_first else None
            if dtd is not None and any(entity.content for entity in dtd.iterentities()):
                raise _refuse_entities(source, 1)
            pending, nodes, last_line, is_first = 0, 0, element.sourceline or last_line, False
            if next(element.iter(etree.Entity), None) is not None:
                raise _refuse_entities(source, last_line)
            yield element
            element.clear()
            while (parent := element.getparent()) is not None and element.getprevious() is not None:
                del parent[0]
        if pending > limits.XML_RECORD_BYTES or nodes > limits.RECORD_NODES:
            raise too_large(source, last_line)
