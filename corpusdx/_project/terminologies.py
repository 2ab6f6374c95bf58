"""The `terminologies` section of the project file."""

from typing import Any

from pydantic import Field, field_validator

from corpusdx._project.base import ProjectPaths, Section


class TerminologyEntry(Section):
    """One terminology. Without `paths` or `year`, the one already loaded under its name is kept;
    else `mesh`, `mondo`, `chebi` and `cl` are downloaded."""

    paths: ProjectPaths = Field(default_factory=list)
    """Its files, folders or patterns: MeSH XML, OBO, OWL in RDF/XML or OBO Graphs JSON."""
    year: int | None = None
    """The year of MeSH to download."""
    prefix: str | None = None
    """The prefix of the identifiers that it serves. Default: the first word of its name if terms have
    that prefix, else the prefix of most terms."""
    anchors: dict[str, str | None] | None = Field(default=None, min_length=1)
    """The terms that head an ontology's branches, in place of the default ones: a list of identifiers,
    or identifiers each with a name for its branch."""

    @field_validator(
        "anchors", mode="before", json_schema_input_type=list[str] | dict[str, str | None] | None
    )
    @classmethod
    def _names_are_optional(cls, anchors: Any) -> Any:
        if isinstance(anchors, list) and all(isinstance(anchor, str) for anchor in anchors):
            return dict.fromkeys(anchors)
        return anchors
