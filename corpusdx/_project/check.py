"""The `check` section of the project file."""

from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from corpusdx._project.base import Name, Section, as_list

OVERLAP_FIGURES = ("jaccard", "containment", "seen_rate", "shared", "left_size", "right_size")
COUNTS = ("shared", "left_size", "right_size", "refined_size")


class Limit(Section):
    """Bounds on one overlap or novelty figure. A figure equal to a bound passes."""

    figure: Literal[
        "jaccard",
        "containment",
        "seen_rate",
        "shared",
        "left_size",
        "right_size",
        "memorized",
        "synonym",
        "new_concept",
        "unseen",
        "lookup_accuracy",
        "refined_size",
    ]
    """A column of `overlap`, the share of a novelty stratum, the lookup baseline's accuracy, or the number
    of rows of the refined test set."""
    level: Literal["token", "mention_token", "mention", "identifier"] | None = None
    """The level of an overlap figure. Other figures have none."""
    scope: Name = "all"
    """The entity scope."""
    min: float | None = Field(default=None, ge=0, allow_inf_nan=False)
    """The lowest value allowed. Shares lie between 0 and 1."""
    max: float | None = Field(default=None, ge=0, allow_inf_nan=False)
    """The highest value allowed."""
    corpus: Name | None = None
    """The corpus whose check applies the limit. Default: every corpus, or those in `right`."""
    left: Name | None = None
    """The bundle that is trained on. Default: that of the corpus's headline pair."""
    right: Name | None = None
    """The bundle that is tested on. Default: that of the corpus's headline pair."""

    @model_validator(mode="after")
    def _can_be_judged(self) -> Self:
        bounds = [bound for bound in (self.min, self.max) if bound is not None]
        if not bounds:
            raise ValueError("a limit needs min, max or both")
        if bounds[0] > bounds[-1]:
            raise ValueError("min is above max")
        if self.figure not in COUNTS and bounds[-1] > 1:
            raise ValueError(f"{self.figure} is a share between 0 and 1: write 0.6 for 60%")
        if self.figure in OVERLAP_FIGURES and not self.level:
            raise ValueError(f"{self.figure} needs a level: token, mention_token, mention or identifier")
        if self.figure not in OVERLAP_FIGURES and self.level:
            raise ValueError(f"{self.figure} has no level")
        if (self.left is None) != (self.right is None):
            raise ValueError("give both left and right, or neither")
        return self


class Acceptance(Section):
    """Something known, which is still listed but neither fails nor warns."""

    corpus: Name
    """The corpus."""
    check: Name
    """The name that `corpusdx check` prints, such as `shared_documents` or a kind of finding."""
    documents: Annotated[list[Name], BeforeValidator(as_list)] | None = Field(default=None, min_length=1)
    """Ids from the column `document_id`. Without them all is accepted, whatever is added later too."""
    reason: Name
    """Why it is accepted."""


class CheckSection(Section):
    """What `corpusdx check` fails on."""

    fail_similarity: float = Field(default=0.8, ge=0.3, le=1)
    """The similarity from which near-duplicates in two splits fail. Those below it only warn."""
    fail_on_warnings: bool = False
    """Whether every warning that is not accepted fails."""
    limits: list[Limit] = Field(default_factory=list)
    """Bounds on overlap and novelty figures."""
    accept: list[Acceptance] = Field(default_factory=list)
    """Known findings and shared documents."""
