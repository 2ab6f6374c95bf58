"""Reads an ontology with pronto, whether it is in OBO, OWL or OBO Graphs JSON."""

import io
import re
import warnings
from collections.abc import Iterator, Mapping
from typing import Any

from corpusdx_ingest._base import log
from corpusdx_ingest._files import Source
from corpusdx_ingest._terminology.curies import curie
from corpusdx_ingest._terminology.term import Term, to_term


def _statements(ontology: Any, term: Any) -> Iterator[tuple[str, str]]:
    yield from (("name", term.name or ""), ("is_obsolete", str(term.obsolete)))
    # The public `superclasses` hides a term that is its own parent; `synonyms` refuses undeclared types.
    yield from (("is_a", parent) for parent in ontology._terms.lineage[term.id].sup)
    yield from (("synonym", synonym.description) for synonym in term._data().synonyms)
    yield from (("alt_id", other) for other in term.alternate_ids)
    yield from (("replaced_by", other) for other in term.replaced_by.ids)
    yield from (("xref", re.sub(r"\\(.)", r"\1", reference.id)) for reference in term.xrefs)


def read(source: Source, lines: Mapping[str, int | None]) -> list[Term] | None:
    """The terms named in `lines`; None if pronto refuses the file, misses a term or finds one twice."""
    import pronto

    with source.open() as stream, warnings.catch_warnings(action="ignore"):
        content = io.BytesIO(stream.read())
        try:
            ontology = pronto.Ontology(content, import_depth=0, threads=1, encoding="utf-8")
            found = {curie(term.id): term for term in ontology.terms()}
            terms = [to_term(one, line, _statements(ontology, found[one])) for one, line in lines.items()]
        except Exception as error:  # pronto has no error class of its own.
            log.debug("pronto cannot read %s: %r", source.name, error)
            return None
    return terms if len(found) == len(ontology.terms()) else None
