"""The keys of the project file."""

from pathlib import Path
from typing import Literal, NamedTuple

from pydantic import Field, field_validator

from corpusdx._project.base import ProjectPath, Section
from corpusdx._project.check import CheckSection
from corpusdx._project.corpora import CorpusEntry
from corpusdx._project.leakage import LeakageSection
from corpusdx._project.metadata import MetadataSection
from corpusdx._project.systems import SystemEntries
from corpusdx._project.terminologies import TerminologyEntry


class ProjectFile(NamedTuple):
    path: Path
    sha256: str
    """Of its bytes when it was read."""


class Comparison(Section):
    """Two bundles: what is trained on, and what is tested on."""

    left: str
    """The bundle that is trained on."""
    right: str
    """The bundle that is tested on."""


class Scope(Section):
    """A filter on annotations. A list that is left out allows everything."""

    labels: list[str] | None = Field(default=None, min_length=1)
    """Labels after renaming, in any letter case."""
    join_kinds: list[Literal["single", "separate", "intersecting", "related"]] | None = Field(
        default=None, min_length=1
    )
    """How every identifier of the link must be joined to the others."""
    match_types: list[Literal["exact", "related"]] | None = Field(default=None, min_length=1)
    """How well every identifier of the link must match."""
    mesh_category: str | None = Field(default=None, pattern=r"^([A-Z]|all)$")
    """The MeSH category that the scope's concepts are spread over: a letter, or `all`. Default: C for
    `disease`, D for `chemical`, A for `anatomy` and `cell`, B for `species`, else `all`."""


class Sampling(Section):
    """The seeded samples of `sampled_overlap` and `concept_growth`."""

    size: int = Field(default=500, ge=1, le=10**6)
    """The occurrences drawn from each side for overlap at equal size; of tokens, four times as many."""
    seed: int = Field(default=0, ge=0, lt=2**63)
    """The seed of those samples, and of the order of documents in `concept_growth`."""


class Review(Section):
    """What `corpusdx review` leaves out."""

    rejected: ProjectPath | None = None
    """A CSV or XLSX file of rejected candidates. `write --fixes` makes it, and adds each sheet's to it."""


class Project(Section):
    """A corpusdx project. Paths are relative to this file."""

    convention: Literal["paper", "strict"] = "paper"
    """How repeats, parts of composite mentions and NIL are counted."""
    corpora: dict[str, CorpusEntry] = Field(default_factory=dict)
    """The corpora, by name."""
    roles: dict[str, Literal["train", "dev", "test", "other"]] = Field(default_factory=dict)
    """What a `corpus/split` is for, where its name does not say."""
    bundles: dict[str, list[str]] = Field(default_factory=dict)
    """Sets of splits, by name. A member is a corpus, `corpus/split` or another bundle."""
    comparisons: dict[str, list[Comparison]] = Field(default_factory=dict)
    """Suites of pairs to compare, by name, beside the pairs of splits of each corpus."""
    scopes: dict[str, Scope] = Field(default_factory=dict)
    """Entity scopes, by name. One with the name of a default scope replaces it."""
    terminologies: dict[str, TerminologyEntry] = Field(default_factory=dict)
    """The terminologies, by name."""
    metadata: MetadataSection = Field(default_factory=MetadataSection)
    """Article metadata and topics."""
    systems: dict[str, SystemEntries] = Field(default_factory=dict)
    """Predictions, by `NAME` or `NAME/RUN`. A run on several bundles is a list of entries."""
    leakage: LeakageSection = Field(default_factory=LeakageSection)
    """The search for near-duplicates."""
    sampling: Sampling = Field(default_factory=Sampling)
    """The samples by which corpora of different sizes are compared."""
    check: CheckSection = Field(default_factory=CheckSection)
    """The limits of `corpusdx check`, and what it accepts."""
    review: Review = Field(default_factory=Review)
    """The memory of `corpusdx review`."""
    models: list[ProjectPath] = Field(default_factory=list)
    """Folders of your own dbt models, built with ours."""

    _file: ProjectFile | None = None

    @property
    def file(self) -> ProjectFile | None:
        return self._file

    @field_validator("scopes")
    @classmethod
    def _all_is_not_redefined(cls, scopes: dict[str, Scope]) -> dict[str, Scope]:
        if "all" in scopes:
            raise ValueError("the scope `all` always holds every annotation; give yours another name")
        return scopes

    @field_validator("bundles")
    @classmethod
    def _no_bundle_is_empty(cls, bundles: dict[str, list[str]]) -> dict[str, list[str]]:
        if empty := [name for name, members in bundles.items() if not members]:
            raise ValueError(f"the bundle {empty[0]!r} has no members")
        return bundles
