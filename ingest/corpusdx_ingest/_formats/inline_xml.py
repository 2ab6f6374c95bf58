"""XML in which tags around words mark the mentions, such as `<gene>BRCA1</gene>`."""

import re
from collections import Counter
from collections.abc import Iterator

from corpusdx_ingest._base import Annotation, Document, InputError, Passage, limits
from corpusdx_ingest._files import Element, Source, xml_stream
from corpusdx_ingest._formats import _xml_tree
from corpusdx_ingest._formats._choices import field_option, listed, option
from corpusdx_ingest._formats._field_names import candidates, given, is_identifier, link_field, plain
from corpusdx_ingest._formats._interface import Format, ReadContext
from corpusdx_ingest._formats._messages import too_large
from corpusdx_ingest._formats._xml_tree import name

_STYLE = re.compile(
    r"[biu]|em|strong|su[bp]|italic|bold|underline|sc|smallcaps|monospace|br|break|font|tt|code|xref|extlink|"
    r"email|uri|math|inlineformula|inlinegraphic|w|tok|token|word"
)
_TEXT = re.compile(
    r"\w*title|\w*text|abstract|body|s|sent|sentence|plain|p|para|paragraph|passage|heading|caption"
)
_LINE = re.compile(r"\w*title|heading|s|sent|sentence|plain|p|text")
_LONGEST_LONE_MENTION = 100
_SENTENCES = ("s", "sent", "sentence", "plain")
# Markup of articles, pages and drawings, which comes with many corpora and marks no mentions.
_NO_CORPUS = re.compile(
    r"<(?:html|svg|xsl:|xs:|xsd:|rdf:|project\b|journal-meta|article-meta|teiHeader|infon\b)", re.I
)
_GENERAL = re.compile(
    r"e|ne|ent|entity|namedentity|enamex|timex|numex|cons|term|phi|span|mention|annotation|category|name"
)


def _has_text(text: str | None) -> bool:
    return bool(text) and not str(text).isspace()


def _is_mixed(element: Element) -> bool:
    """Whether the element has both text of its own and elements."""
    return len(element) > 0 and (_has_text(element.text) or any(_has_text(child.tail) for child in element))


def _is_style(element: Element) -> bool:
    return (
        _STYLE.fullmatch(plain(name(element))) is not None
        or "href" in element.attrib
        or "MathML" in str(element.tag)
    )


def _holders(element: Element) -> Iterator[Element]:
    """The outermost elements that have tags in their text, or tokens with tags around them."""
    if (_is_mixed(element) and element.tag != _xml_tree.ROOT) or any(
        name(c) in ("w", "tok") for c in element
    ):
        yield element
    else:
        for child in element:
            yield from _holders(child)


def _annotated(tree: Element | None) -> list[Element]:
    holders = [] if tree is None else _holders(tree)
    return [
        one
        for one in holders
        if any(
            isinstance(c.tag, str) and not _is_style(c) and _has_text(xml_stream.text(c))
            for c in one.iterdescendants()
        )
    ]


def detect(source: Source) -> bool:
    is_page = source.name.lower().endswith((".md", ".html", ".htm", ".xhtml"))
    if is_page or not xml_stream.root_name(source) or _NO_CORPUS.search(source.head()):
        return False
    return bool(_annotated(_xml_tree.sample(source)))


class _Reader:
    def __init__(self, holders: list[Element], context: ReadContext) -> None:
        self._context = context
        self._holder_tags = {one.tag for one in holders}
        self._tags = {one.tag for holder in holders for one in holder.iterdescendants() if not _is_style(one)}
        self._wanted = {tag.lower() for tag in context.options.get("layer") or ()}
        self._parts: list[str] = []
        self._length = 0
        self.read: Counter[str] = Counter()
        self.unread: Counter[str] = Counter()

    def _append(self, text: str | None) -> None:
        if text:
            self._parts.append(text)
            self._length += len(text)

    def _annotation(self, element: Element) -> Annotation:
        options, tag = self._context.options, name(element)
        fields = {str(key): str(value).strip() for key, value in element.items() if value.strip()}
        keys = candidates("label", fields, options) or (
            [] if given("label", options) else [k for k in fields if k == "sem"]
        )
        links = candidates("identifier", fields, options)
        if given("identifier", options) is None:
            links += [key for key, value in fields.items() if is_identifier(value) and key not in keys]
        label = tag
        if keys and (given("label", options) or _GENERAL.fullmatch(plain(tag)) or len(self._tags) == 1):
            label = fields[keys[0]]
        elif keys:
            choice = field_option("label", keys[0])
            message = f"The tag <{tag}> is the label, not its `{keys[0]}`. Choose with {choice}."
            self._context.note("reading", message)
        link = link_field(links[0], fields[links[0]]) if links else None
        return Annotation(label, [], None, link, xml_stream.line(element))

    def _inline(self, element: Element, document: Document) -> None:
        self._append(element.text)
        for child in element:
            start, tag = self._length, name(child)
            is_mention = tag.lower() in self._wanted if self._wanted else not _is_style(child)
            annotation = self._annotation(child) if is_mention else None
            if annotation:
                document.annotations.append(annotation)
            self._inline(child, document)
            if annotation and start == self._length:
                document.annotations.pop()
            elif annotation:
                annotation.fragments = [(start, self._length)]
            (self.read if annotation and annotation.fragments else self.unread)[tag] += 1
            self._append(child.tail)

    def _is_text(self, element: Element) -> bool:
        if _is_mixed(element):
            return True
        return self._is_named_text(element) and all(self._is_inline(one, element) for one in element)

    def _is_named_text(self, element: Element) -> bool:
        return element.tag in self._holder_tags or _TEXT.fullmatch(plain(name(element))) is not None

    def _is_inline(self, element: Element, parent: Element) -> bool:
        """For a text that is nothing but tags, such as a title that is one mention."""
        if element.tag in self._tags or _is_style(element):
            return True
        is_short = not len(element) and len(element.text or "") <= _LONGEST_LONE_MENTION
        return (
            is_short and not self._is_named_text(element) and _LINE.fullmatch(plain(name(parent))) is not None
        )

    def _blocks(self, element: Element) -> Iterator[Element]:
        if self._is_text(element):
            yield element
        elif len(element):
            for child in element:
                yield from self._blocks(child)
        elif _has_text(element.text):
            self.unread[name(element)] += 1

    def fill(self, element: Element, document: Document) -> Document:
        """Give the document its text and mentions. Its blocks of text are joined by a space."""
        self._parts, self._length = [], 0
        sentences, last = 0, None
        for block in self._blocks(element):
            self._append(" " if self._length else "")
            start = self._length
            self._inline(block, document)
            is_sentence = plain(name(block)) in _SENTENCES and block is not element
            sentences += is_sentence
            part = block.getparent() if is_sentence else block
            if part is last:
                document.passages[-1].end = self._length
            elif part is not None:
                kind = None if part is element else name(part).lower()
                document.passages.append(Passage(kind, start, self._length))
            last = part
        document.text, document.sentences = (
            "".join(self._parts),
            sentences or int(document.is_sentence) or None,
        )
        if len(document.annotations) > limits.DOCUMENT_ANNOTATIONS:
            raise too_large(self._context.source, document.line)
        for annotation in document.annotations:
            annotation.text = document.text[slice(*annotation.fragments[0])]
        return document

    def between(self, element: Element) -> None:
        """Count an element that stands outside the documents. One with mentions must not be lost."""
        if stray := _annotated(element):
            cause = f"<{name(stray[0])}> has tags in its text, but stands outside the documents."
            raise InputError(self._context.source.name, xml_stream.line(stray[0]), cause)
        self.unread.update(name(one) for one in element.iter("*") if _has_text(one.text))


def read(source: Source, context: ReadContext) -> Iterator[Document]:
    tree = _xml_tree.sample(source)
    holders = _annotated(tree)
    if tree is not None and not holders:
        filled = [one for one in tree.iterdescendants("*") if _has_text(one.text)]
        holders = [one for one in filled if _TEXT.fullmatch(plain(name(one)))]
        holders = holders or sorted(filled, key=lambda one: len(one.text or ""))[-1:]
    if not holders:
        raise InputError(source.name, 1, "not XML with tags around words, such as <gene>BRCA1</gene>.")
    reader, tag = _Reader(holders, context), _xml_tree.document_tag(holders)
    for element, document in _xml_tree.documents(source, tag, context, reader.between):
        yield reader.fill(element, document)
    read_tags, unread = (listed(f"<{one}>" for one in sorted(tags)) for tags in (reader.read, reader.unread))
    message = f"Each <{tag.rpartition('}')[2]}> is a document, and the mentions are {read_tags or 'none'}"
    message += f", not {unread}" if unread else ""
    context.note("reading", f"{message}. Choose the tags with {option('layer', 'A,B')}.")


FORMAT = Format("inline-xml", detect, read)
