"""What a reader yields. Offsets count characters of `Document.text` from 0, the end excluded."""

from dataclasses import dataclass, field


@dataclass(slots=True)
class Passage:
    """A stretch of a document's text, such as its title."""

    type: str | None
    start: int
    end: int


@dataclass(slots=True)
class Annotation:
    """A span with a label."""

    label: str
    fragments: list[tuple[int, int]]
    text: str | None = None
    """The mention as the file gives it; None to have it cut from the document."""
    link: str | None = None
    """The identifier field as the file gives it."""
    line: int | None = None
    file: str | None = None
    """Where the annotation stands, if not in the document's own file."""
    is_part: bool = False
    """Whether it is a part of a composite mention."""
    is_aligned: bool = True
    """Whether the text at the span is the mention. It is worked out after the reader has run."""


@dataclass(slots=True)
class Document:
    """One unit as the file gives it. With no `passages`, the whole text is one."""

    id: str
    text: str
    passages: list[Passage] = field(default_factory=list)
    annotations: list[Annotation] = field(default_factory=list)
    line: int | None = None
    infons: dict[str, str] = field(default_factory=dict)
    """What else the file says of the document: `pmid`, `pmcid`, `doi`, `year`, `journal` and the like."""
    sentences: int | None = None
    """The number of sentences, only where the file marks them."""
    is_sentence: bool = False
    """Whether a sentence stands for a document, because the file marks no documents."""
    has_own_id: bool = True
    """False where the reader made the id up, so that equal ids prove nothing."""
    file: str | None = None
    """Where the text stands, if not in the file being read."""
