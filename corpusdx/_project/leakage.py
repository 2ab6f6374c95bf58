"""The `leakage` section of the project file."""

from pydantic import Field

from corpusdx._project.base import Section


class LeakageSection(Section):
    """How shared documents are found."""

    near_duplicate_threshold: float = Field(default=0.3, ge=0.3, le=0.8)
    """The Jaccard index of word 5-grams from which two texts are near-duplicates. Below 0.3 the search
    would miss too many pairs, and above 0.8 it would hide pairs on which `check` fails."""
