"""The `metadata` section of the project file."""

from typing import Annotated

from pydantic import Field, field_validator

from corpusdx._project.base import ONE_OR_MORE, Encoding, Name, ProjectPaths, Section

_Names = Annotated[list[Name], ONE_OR_MORE]


class Topic(Section):
    """What leads to a topic. A descriptor is given by its MeSH id, such as D009369, or by its name."""

    anchors: _Names = Field(default_factory=list)
    """Descriptors. A heading at or under one of them feeds the topic."""
    exclude: _Names = Field(default_factory=list)
    """Descriptors under the anchors whose part of the tree does not feed the topic."""
    journals: _Names = Field(default_factory=list)
    """Titles or abbreviations of journals, for weight that no heading places. `*` stands for any text."""


class MetadataSection(Section):
    """Where article metadata comes from, and how it is grouped into topics."""

    paths: ProjectPaths = Field(default_factory=list)
    """Files, folders, archives or patterns: PubMed XML, JATS, NLM Catalog XML, CSV or TSV."""
    encoding: Encoding | None = None
    """The encoding of the files, such as `iso-8859-7`. By default UTF-8, else Windows-1252."""
    fetch: bool = False
    """Whether `ingest` and `run` ask NCBI for what is missing."""
    default_topics: bool = True
    """Whether the default topics apply beside those under `topics`."""
    topics: dict[Name, Topic] = Field(default_factory=dict)
    """Topics, by name. One with the name of a default topic replaces it; an empty one removes it."""

    @field_validator("topics")
    @classmethod
    def _not_unknown(cls, topics: dict[str, Topic]) -> dict[str, Topic]:
        if any(name.lower() == "unknown" for name in topics):
            raise ValueError("Unknown is where weight goes that finds no topic. Choose another name")
        return topics
