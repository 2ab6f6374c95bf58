"""Reads an ontology with pronto, whether it is in OBO, OWL or OBO Graphs JSON."""

import io
import re
import warnings
from collections.abc import Mapping

from corpusdx_ingest._base import log
from corpusdx_ingest._files import Source
from corpusdx_ingest._terminology.curies import curie
from corpusdx_ingest._terminology.term import Term, to_term


def read(source: Source, lines: Mapping[str, int | None]) -> list[Term] | None:
    """The terms named in `lines`, or None if pronto refuses the file or does not find them all."""
    import pronto

    with source.open() as stream, warnings.catch_warnings(action="ignore"):
        content = io.BytesIO(stream.read())
        try:
            ontology = pronto.Ontology(content, import_depth=0, threads=1, encoding="utf-8")
            found = {curie(term.id): term for term in ontology.terms()}
            return [
                to_term(
                    identifier,
                    line,
                    [
                        ("name", (term := found[identifier]).name or ""),
                        ("is_obsolete", str(term.obsolete)),
                        *(("is_a", parent.id) for parent in term.superclasses(1, with_self=False)),
                        *(("synonym", synonym.description) for synonym in term.synonyms),
                        *(("alt_id", other) for other in term.alternate_ids),
                        *(("replaced_by", other) for other in term.replaced_by.ids),
                        *(("xref", re.sub(r"\\(.)", r"\1", reference.id)) for reference in term.xrefs),
                    ],
                )
                for identifier, line in lines.items()
            ]
        except Exception as error:  # pronto has no error class of its own.
            log.debug("pronto cannot read %s: %r", source.name, error)
            return None
