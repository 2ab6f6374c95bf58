"""Explains why a file is in no known format, and tells damaged corpus files from other files."""

import re

from corpusdx_ingest._files import Source, xml_stream
from corpusdx_ingest._formats import _columnar, _json_stream, _record_files
from corpusdx_ingest._formats._choices import field_option
from corpusdx_ingest._formats._messages import file_name, quote
from corpusdx_ingest._formats.brat import is_second_half

_DATA_SUFFIXES = (".xml", ".json", ".jsonl", ".ndjson", ".parquet", ".arrow", ".tsv")
_PROSE_SUFFIXES = (".md", ".rst", ".html", ".htm", ".py", ".ipynb", ".pdf", ".png", ".jpg", ".svg", ".docx")
_MENTION_LINE = re.compile(r"^[^\t\n]{1,200}\t\d+\t\d+\t[^\t\n]+\t", re.MULTILINE)
_SPLIT_NAME = re.compile(r"(?:train(?:ing)?|dev(?:el)?|val(?:id)?|test)(?:\.txt)?")


def _is_pointer(source: Source) -> bool:
    return source.head().startswith(("version https://git-lfs", "/annex/objects/"))


def _is_html(source: Source) -> bool:
    head = source.head().lstrip().lower()
    return head.startswith("<!doctype html") or (xml_stream.root_name(source) or "").lower() == "html"


def not_a_corpus(source: Source) -> str | None:
    """The cause to report if the file is empty, a Git LFS pointer or an HTML page; else None."""
    if not source.head().strip():
        return "the file is empty, so it holds no documents."
    if _is_pointer(source):
        return "this is a Git LFS pointer or the like, not the data. Fetch the file (`git lfs pull`)."
    if _is_html(source):
        return (
            "this is an HTML page (its root is <html>, not <collection>), perhaps a server's error page. "
            "Download the raw file."
        )
    return None


def _keys(source: Source) -> str:
    """The keys or columns of the file's first record, and the layouts that they do not fit."""
    first = _record_files.glimpse(source, 1)
    return (
        (f"Its keys are {first[0].key_names()}: " if first else "It has ")
        + "no list of tokens with as many tags, no text with spans, and no columns of offsets. To name them, "
        f"give --format and such as {field_option('tokens', 'NAME, tags: NAME')}."
    )


def describe(source: Source) -> str:
    """A sentence for an error message on what the file seems to be."""
    head = source.head().lstrip()
    if root := xml_stream.root_name(source):
        return (
            f"this is XML with the root <{root}>, but BioC has <collection> and Knowtator <annotations>, and "
            "it has neither tags around words nor elements with offsets."
        )
    if head.startswith(("{", "[")) and not _json_stream.is_valid(source):
        return "this looks like JSON, but it is not valid, or cut off."
    if head.startswith(("{", "[")):
        return (
            "this looks like JSON, but it has neither BioC's `documents` key nor the `passages` of a BioC "
            f"or BigBIO document. {_keys(source)}"
        )
    if head.startswith("PAR1") and _columnar.column_names(source) is None:
        return "this is Parquet, but it is damaged or cut off."
    if head.startswith("PAR1"):
        return f"this is Parquet, but it lacks BigBIO's columns `passages` and `entities`. {_keys(source)}"
    if re.search(r"[\0-\x08]", head) or head.startswith("%PDF"):
        return "this is a binary file."
    if _MENTION_LINE.match(head):
        return "this has PubTator's mention lines, but not the texts (id|t|title) that they belong to."
    return (
        f"the format is not known; the file starts with {quote(head.splitlines()[0])}. It has no column of "
        "tags, and none of offsets. For texts with no annotations, give --format text."
    )


def is_damaged(source: Source, corpus_suffixes: tuple[str, ...]) -> bool:
    """Whether the file's name or start shows that it was meant to be a corpus file."""
    name, head = file_name(source).lower(), source.head().lstrip()
    if is_second_half(source) or name.endswith(_PROSE_SUFFIXES) or _json_stream.describes_features(source):
        return False
    if name.endswith(corpus_suffixes) or _is_pointer(source):
        return True
    if name.endswith(_DATA_SUFFIXES) or _SPLIT_NAME.fullmatch(name):
        if not_a_corpus(source):
            return True
        if name.endswith(".xml"):
            root = xml_stream.root_name(source)
            has_lost_document = root == "knowtator-project" and "<annotation" in head
            return root is None or has_lost_document or not re.search(r"<[^?!][^>]*>", head)
        if name.endswith((".json", ".jsonl", ".ndjson")) and not _json_stream.is_valid(source):
            return True
        if name.endswith((".parquet", ".arrow")):
            columns = _columnar.column_names(source)
            return columns is None or "passages" in columns or "entities" in columns
    if head.startswith(("{", "[")):
        return re.search(r'"(?:passages|entities|PubTator3)"\s*:\s*\[', head) is not None
    return _is_html(source) and name.endswith(".txt")
