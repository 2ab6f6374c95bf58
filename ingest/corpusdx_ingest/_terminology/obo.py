"""OBO flat files.

pronto reads a file that follows OBO 1.4 to the letter, which many releases do not. The code here finds the
line numbers, which pronto does not keep, and reads the other files. It parses only the tags that we need.
"""

import re
from collections.abc import Callable, Collection, Iterator
from itertools import islice

from corpusdx_ingest._base import Finding, InputError, limits
from corpusdx_ingest._files import Source
from corpusdx_ingest._terminology import pronto_reader
from corpusdx_ingest._terminology.curies import cross_reference, curie
from corpusdx_ingest._terminology.term import Notes, Term

# pronto is several times slower than the parser here, and needs 5 KB of memory for each term.
_MOST_TERMS_FOR_PRONTO = 10_000
# pronto crashes at a comment on a line of its own, takes a conditional is_a for a parent, and reads
# the escapes in synonyms in another way.
_MISREAD_BY_PRONTO = re.compile(r'^\s*!|gci_filler|^synonym:\s*"(?:[^"\\]|\\")*+\\')
_STANZA = re.compile(r"\[\s*(\w+)\s*\]\s*(?:!.*)?")
_WORD = re.compile(r"(?:[^\s\\{!\"]|\\.)*+")
_BEFORE_COMMENT = re.compile(r"(?:[^\\!]|\\.?|(?<=\S)!)*+")
# Braces in a chemical's name are text even unescaped: modifiers have the form {key=value}.
_MODIFIERS = re.compile(r"\s\{\s*[\w:/#.-]++\s*=(?:\"(?:[^\"\\]|\\.)*+\"|[^{}\"])*+\}\s*(?:!.*)?$")
_CONDITION = re.compile(r"[{,]\s*+gci_filler\s*+=")
_QUOTED = re.compile(r'"((?:[^"\\]|\\.|"(?!\s*(?:$|EXACT|NARROW|BROAD|RELATED|[\[{!])))*+)"')
_ESCAPE = re.compile(r"\\(.)")
_ESCAPED = {"n": " ", "t": " ", "W": " "}


def _unescape(text: str) -> str:
    return _ESCAPE.sub(lambda match: _ESCAPED.get(match[1], match[1]), text) if "\\" in text else text


def _text(value: str) -> str:
    """A value without its modifiers and comment."""
    if "{" in value:
        value = _MODIFIERS.sub("", value)
    if "!" in value and (kept := _BEFORE_COMMENT.match(value)):
        value = kept[0]
    return _unescape(value).strip()


def _word(value: str) -> str:
    """The identifier that a value starts with, even if it has a space after its colon."""
    word, _, rest = value.partition(" ")
    if word.endswith(":") and rest.lstrip()[:1].isalnum():
        word += rest.split(None, 1)[0]
    if word.replace(":", "").isalnum():
        return word
    return _unescape(match[0]) if (match := _WORD.match(word)) else ""


def _identifier(value: str) -> str | None:
    return curie(word) if (word := _word(value)) else None


def _parent(value: str) -> str | None:
    """The parent of an is_a; None if a `gci_filler` limits it to some context, such as a taxon."""
    return None if "gci_filler" in value and _CONDITION.search(value) else _identifier(value)


def _synonym(value: str) -> str:
    return _unescape(quoted[1]).strip() if (quoted := _QUOTED.match(value)) else _text(value)


# Each tag that we need: what it is kept as, and how its value is read.
_NEEDED: dict[str, tuple[str, Callable[[str], str | None]]] = {
    **{tag: (tag, _identifier) for tag in ("id", "alt_id", "replaced_by")},
    "is_a": ("is_a", _parent),
    "name": ("name", _text),
    "is_obsolete": ("is_obsolete", lambda value: _word(value).lower()),
    "synonym": ("synonym", _synonym),
    "xref": ("xref", lambda value: cross_reference(_word(value))),
}
# The older spellings of OBO 1.0.
_NEEDED |= {f"{scope}_synonym": _NEEDED["synonym"] for scope in ("exact", "narrow", "broad", "related")}
_NEEDED |= {"xref_analog": _NEEDED["xref"], "xref_unknown": _NEEDED["xref"]}


def _lines(source: Source, notes: Notes) -> Iterator[tuple[int, str]]:
    """Like `Source.lines`, but reads a line that is not UTF-8 as Windows-1252. Old ontologies have some."""
    try:
        source.encoding  # noqa: B018
    except InputError as error:
        if error.line is None:
            raise
        message = "Not valid UTF-8; such lines were read as Windows-1252."
        notes.findings.append(Finding("mixed_encoding", "warning", message, source.name, error.line))
    else:
        yield from source.lines()
        return
    with source.open() as stream:
        for number, line in enumerate(iter(lambda: stream.readline(limits.LINE_CHARACTERS), b""), 1):
            try:
                yield number, line.decode("utf-8-sig")
            except UnicodeDecodeError:
                yield number, line.decode("cp1252", "replace")


def _term(source: Source, line: int, values: dict[str, list[str]]) -> Term:
    ids = values.get("id")
    if not ids:
        raise InputError(source.name, line, "this [Term] has no `id:` line.")
    if len(ids) > 1 and len(set(ids)) > 1:
        cause = f"this [Term] has several ids ({ids[0]}, {ids[-1]}). Is a [Term] line missing between them?"
        raise InputError(source.name, line, cause)
    flags = values.get("is_obsolete", ())
    if flags and set(flags) - {"true", "false"}:
        raise InputError(source.name, line, f"`is_obsolete` of {ids[0]} is neither true nor false.")
    return Term(
        ids[0],
        line,
        values["name"][0] if "name" in values else None,
        "term",
        values.get("is_a", ()),
        values.get("synonym", ()),
        (),
        "true" in flags,
        values.get("alt_id", ()),
        values.get("replaced_by", ()),
        values.get("xref", ()),
    )


def _terms(source: Source, notes: Notes, tags: Collection[str]) -> Iterator[Term]:
    """The file's terms, with the values of these tags only."""
    values: dict[str, list[str]] | None = None
    start, in_header = 0, True
    for number, line in _lines(source, notes):
        if not line:
            continue
        tag, colon, value = line.partition(":")
        if tag not in _NEEDED:
            tag = tag.strip(" \t\r\n\xa0\ufeff").lower()
        if tag in _NEEDED and colon:
            if values is not None and tag in tags:
                field, parse = _NEEDED[tag]
                if parsed := parse(value.strip()):
                    values.setdefault(field, []).append(parsed)
            elif in_header and tag == "id":
                raise InputError(source.name, number, "this `id:` has no [Term] line above it.")
        elif tag[:1] == "[" and (stanza := _STANZA.fullmatch(line.strip().lstrip("\ufeff"))):
            if values is not None:
                yield _term(source, start, values)
            kind, start, in_header = stanza[1].lower(), number, False
            values = {} if kind == "term" else None
            if kind not in ("term", "typedef", "instance"):
                message = f"The stanza [{stanza[1]}] is of no known kind, and was left out."
                notes.findings.append(Finding("unknown_stanza", "warning", message, source.name, number))
        elif in_header and tag in ("data-version", "version"):
            notes.version = _text(value.strip()) or None
        elif in_header and tag == "date":
            notes.date = _header_date(value)
        elif tag.startswith(("is_a ", "alt_id ", "replaced_by ", "is_obsolete ")) and values is not None:
            raise InputError(source.name, number, f"a colon is missing after `{tag.split()[0]}`.")
    if values is not None:
        yield _term(source, start, values)


def read(source: Source, notes: Notes) -> Iterator[Term]:
    surveyed = Notes()
    named = list(islice(_terms(source, surveyed, {"id", "name"}), _MOST_TERMS_FOR_PRONTO))
    lines = {term.identifier: term.line for term in named}
    if (
        len(named) == len(lines) < _MOST_TERMS_FOR_PRONTO
        and not surveyed.findings
        and not any(_MISREAD_BY_PRONTO.search(line) for _, line in source.lines())
        and (terms := pronto_reader.read(source, lines))
        and [term.name for term in terms] == [term.name for term in named]
    ):
        notes.version, notes.date = surveyed.version, surveyed.date
        return iter(terms)
    return _terms(source, notes, _NEEDED)


def _header_date(value: str) -> str | None:
    """The header's dd:MM:yyyy as an ISO date; only the year if day and month are swapped."""
    if not (date := re.match(r"\s*(\d\d):(\d\d):(\d{4})", value)):
        return None
    day, month, year = date.groups()
    return f"{year}-{month}-{day}" if int(month) <= 12 else year
