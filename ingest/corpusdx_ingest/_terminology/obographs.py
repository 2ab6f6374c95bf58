"""Prepares OBO Graphs JSON for pronto. Several graphs are one ontology, whose release is the first's."""

import json
from collections.abc import Iterator
from typing import IO, Any

import ijson

from corpusdx_ingest._base import InputError, limits
from corpusdx_ingest._files import Source
from corpusdx_ingest._terminology.curies import curie
from corpusdx_ingest._terminology.owl import (
    ALTERNATIVE,
    BUILT_IN,
    COPY,
    OWL,
    RDFS,
    SUCCESSOR,
    terms,
    wrap,
    wrap_iri,
    wrap_reference,
)
from corpusdx_ingest._terminology.term import Notes, Term

_NODE_TYPES = {"CLASS", "PROPERTY", "INDIVIDUAL", ""}
_IS_A = {"is_a", "rdfs:subClassOf", f"{RDFS}subClassOf"}
# None stands for any item of an array.
_PLACES = [["graphs", None, *rest] for rest in (["nodes", None], ["edges", None], ["meta"])]


class _Lines:
    """Text as UTF-8 for the parser, which knows no line numbers: a line at a time, and counted here."""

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
    """Each node, edge and graph header: which of them it is, its value, and its line."""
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


def _slim(node: dict[str, Any]) -> dict[str, Any]:
    """The node without the metadata that does not bear on us."""
    meta, label = node.get("meta") or {}, str(node.get("lbl") or "").strip()
    references = (wrap_reference(value) for _, value in _values(meta, "xrefs"))
    return {
        "id": wrap_iri(node["id"].strip()),
        "type": "CLASS",
        **({"lbl": label} if label else {}),
        "meta": {
            "deprecated": str(meta.get("deprecated")).lower() in ("true", "1"),
            "synonyms": [{"pred": "hasExactSynonym", "val": value} for _, value in _values(meta, "synonyms")],
            "xrefs": [{"val": reference} for reference in references if reference],
            "basicPropertyValues": [
                {"pred": predicate, "val": wrap(value)}
                for predicate, value in _values(meta, "basicPropertyValues")
                if predicate in (ALTERNATIVE, SUCCESSOR)
            ],
        },
    }


def _merge(first: dict[str, Any], node: dict[str, Any]) -> None:
    """Of a node that stands in several graphs, pronto would keep only the last."""
    if node is not first:
        if "lbl" in node:
            first.setdefault("lbl", node["lbl"])
        for key, value in node["meta"].items():
            first["meta"][key] = (
                first["meta"][key] or value if key == "deprecated" else first["meta"][key] + value
            )


def read(source: Source, notes: Notes) -> Iterator[Term]:
    nodes: list[tuple[str, bool, int, dict[str, Any]]] = []
    edges: list[tuple[str, str]] = []
    for part, value, line in _parts(source):
        try:
            if part == "meta":
                stated = dict(_values(value, "basicPropertyValues")).get(f"{OWL}versionInfo")
                notes.version = notes.version or str(stated or value.get("version") or "").strip() or None
            elif part == "edges":
                if value["pred"].strip() in _IS_A and value["obj"] not in BUILT_IN:
                    edges.append((curie(value["sub"].strip()), curie(value["obj"].strip())))
            elif (kind := (value.get("type") or "").strip().upper()) not in _NODE_TYPES:
                cause = f"this node's type, {value['type']!r}, is none of CLASS, PROPERTY and INDIVIDUAL."
                raise InputError(source.name, line, cause)
            elif kind in ("CLASS", "") and value["id"] not in BUILT_IN:
                nodes.append((curie(value["id"].strip()), bool(kind), line, _slim(value)))
        except KeyError as error:
            raise InputError(source.name, line, f"this entry of `{part}` has no {error}.") from None
        except (AttributeError, TypeError, UnicodeError):
            cause = f"this entry of `{part}` does not have the shape that OBO Graphs JSON gives it."
            raise InputError(source.name, line, cause) from None

    # A node's type is optional: one without is a class if it has a parent or a child.
    in_hierarchy = {end for edge in edges for end in edge}
    lines: dict[str, int] = {}
    kept: dict[str, dict[str, Any]] = {}
    for identifier, is_class, line, node in nodes:
        if is_class or identifier in in_hierarchy:
            lines.setdefault(identifier, line)
            _merge(kept.setdefault(identifier, node), node)
    is_a = [
        {"sub": wrap_iri(child), "pred": "is_a", "obj": wrap_iri(parent)}
        for child, parent in edges
        if child in lines
    ]
    graph = {"id": COPY, "meta": {}, "nodes": list(kept.values()), "edges": is_a}
    yield from terms(json.dumps({"graphs": [graph]}).encode(), lines)
