"""OBO Graphs JSON. Several graphs are one ontology, whose release is that of the first.

pronto reads a file with one graph whose nodes are typed. The code here checks for that, finds the line
numbers, which pronto does not keep, and reads the files that pronto refuses or would read only in part.
"""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any

import ijson

from corpusdx_ingest._base import InputError, limits
from corpusdx_ingest._files import Source
from corpusdx_ingest._terminology import pronto_reader
from corpusdx_ingest._terminology.curies import curie
from corpusdx_ingest._terminology.owl import BUILT_IN, OWL, RDFS, REDIRECT_TAGS
from corpusdx_ingest._terminology.term import Notes, Term, to_term

_NODE_TYPES = {"CLASS", "PROPERTY", "INDIVIDUAL", ""}
_IS_A = {"is_a", "rdfs:subClassOf", f"{RDFS}subClassOf"}
# None stands for any item of an array.
_PLACES = [["graphs", None, *rest] for rest in (["nodes", None], ["edges", None], ["meta"])]


class _Lines:
    """Feeds ijson one line at a time and counts the lines, since ijson does not."""

    def __init__(self, stream: IO[str], name: str) -> None:
        self._stream, self._name, self._has_ended, self.line = stream, name, True, 0
        self.pending = 0
        """The characters read since the parser last gave a value."""

    def read(self, size: int) -> bytes:
        if text := self._stream.readline(size):
            self.line += self._has_ended
            self._has_ended = text.endswith("\n")
        self.pending += len(text)
        if self.pending > limits.XML_TEXT_BYTES:
            cause = f"a text is longer than the limit of {limits.XML_TEXT_BYTES:,} characters."
            raise InputError(self._name, self.line, cause)
        return text.encode()


def _events(source: Source) -> Iterator[tuple[str, Any, int]]:
    with source.open_text(None) as stream:
        lines = _Lines(stream, source.name)
        try:
            for event, value in ijson.basic_parse(lines):
                lines.pending = 0
                yield event, value, lines.line
        except (ijson.JSONError, UnicodeError, ArithmeticError, ValueError) as error:
            said = error.args[0] if isinstance(error, ijson.JSONError) else "a value cannot be read"
            said = said.decode(errors="replace") if isinstance(said, bytes) else str(said)
            cause = f"not valid JSON, or cut off: {said.strip().splitlines()[0].rstrip('.')}."
            raise InputError(source.name, lines.line, cause) from None


def _parts(source: Source) -> Iterator[tuple[str, Any, int]]:
    """Each graph, node, edge and graph header, as (the key that it stands under, its value, its line)."""
    path: list[Any] = []
    builder, depth, start, values = None, 0, 0, 0
    for event, value, line in _events(source):
        if event in ("start_map", "start_array"):
            depth += 1
            if depth > limits.NESTING:
                cause = f"the JSON is nested more than {limits.NESTING} deep, which is the limit."
                raise InputError(source.name, line, cause)
            if builder is None and path in _PLACES:
                builder, start, values = ijson.ObjectBuilder(), line, 0
            elif builder is None:
                if path == ["graphs", None]:
                    yield "graphs", None, line
                path.append(None)
        elif event in ("end_map", "end_array"):
            depth -= 1
            if builder is None:
                path.pop()
            elif depth == len(path):
                yield path[2], builder.value, start
                builder = None
        elif event == "map_key" and builder is None:
            path[-1] = value
        if builder is not None:
            builder.event(event, value)
            values += 1
            if values > limits.RECORD_NODES:
                raise InputError(
                    source.name, start, f"has more than {limits.RECORD_NODES:,} values in one record."
                )


def _values(meta: dict[str, Any], key: str) -> Iterator[tuple[str | None, str]]:
    for entry in meta.get(key) or ():
        if value := str(entry.get("val") or "").strip():
            yield entry.get("pred"), value


def _statements(node: dict[str, Any]) -> Iterator[tuple[str, str]]:
    """The node's statements as (OBO tag, value)."""
    meta = node.get("meta") or {}
    yield from (("name", str(node.get("lbl") or "")), ("is_obsolete", str(meta.get("deprecated"))))
    yield from (("synonym", value) for _, value in _values(meta, "synonyms"))
    yield from (("xref", value) for _, value in _values(meta, "xrefs"))
    for predicate, value in _values(meta, "basicPropertyValues"):
        if predicate in REDIRECT_TAGS:
            yield REDIRECT_TAGS[predicate], value


@contextmanager
def _checked_shape(source: Source, part: str, line: int) -> Iterator[None]:
    try:
        yield
    except KeyError as error:
        raise InputError(source.name, line, f"this entry of `{part}` has no {error}.") from None
    except (AttributeError, TypeError, UnicodeError):
        cause = f"this entry of `{part}` does not have the shape that OBO Graphs JSON gives it."
        raise InputError(source.name, line, cause) from None


def _is_a(edge: dict[str, Any]) -> bool:
    return edge["pred"].strip() in _IS_A and edge["obj"] not in BUILT_IN


def _survey(source: Source, notes: Notes) -> tuple[dict[str, int], bool]:
    """The line of each class, and whether pronto reads all of the file. It drops the rest in silence."""
    nodes: list[tuple[str, bool, int]] = []
    in_hierarchy: set[str] = set()
    graphs, suits_pronto, typed = 0, True, set()
    for part, value, line in _parts(source):
        with _checked_shape(source, part, line):
            if part == "graphs":
                graphs += 1
            elif part == "meta":
                stated = dict(_values(value, "basicPropertyValues")).get(f"{OWL}versionInfo")
                notes.version = notes.version or str(stated or value.get("version") or "").strip() or None
            elif part == "edges":
                if _is_a(value):
                    in_hierarchy |= {curie(value["sub"].strip()), curie(value["obj"].strip())}
                    suits_pronto &= value["pred"] == "is_a" and value["sub"] in typed
            elif (kind := (value.get("type") or "").strip().upper()) not in _NODE_TYPES:
                cause = f"this node's type, {value['type']!r}, is none of CLASS, PROPERTY and INDIVIDUAL."
                raise InputError(source.name, line, cause)
            elif kind in ("CLASS", "") and value["id"] not in BUILT_IN:
                nodes.append((curie(value["id"].strip()), bool(kind), line))
                typed |= {value["id"]} if kind else set()
    # A node's type is optional: one without is a class if it has a parent or a child.
    classes = [(name, line) for name, is_typed, line in nodes if is_typed or name in in_hierarchy]
    lines = dict(reversed(classes))
    return lines, suits_pronto and graphs == 1 and len(lines) == len(classes) == len(typed)


def read(source: Source, notes: Notes) -> Iterator[Term]:
    lines, suits_pronto = _survey(source, notes)
    if suits_pronto and (terms := pronto_reader.read(source, lines)):
        return iter(terms)
    statements: dict[str, list[tuple[str, str]]] = defaultdict(list)
    for part, value, line in _parts(source):
        with _checked_shape(source, part, line):
            if part == "edges" and _is_a(value):
                statements[curie(value["sub"].strip())].append(("is_a", value["obj"]))
            elif part == "nodes" and (identifier := curie(str(value.get("id")).strip())) in lines:
                statements[identifier] += _statements(value)
    return (to_term(identifier, line, statements[identifier]) for identifier, line in lines.items())
