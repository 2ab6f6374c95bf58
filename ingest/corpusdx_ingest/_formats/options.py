"""The reader options that a project file or a recipe can set."""

from typing import Annotated, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

_Text = Annotated[str, Field(min_length=1)]
_Name = Annotated[str, Field(min_length=1, coerce_numbers_to_str=True)]
_COMMAS = BeforeValidator(
    lambda value: value.replace(", ", ",").split(",") if isinstance(value, str) else value
)

Role = Literal[
    "document", "text", "tokens", "tags", "spans", "start", "end", "length", "offsets", "label", "mention",
    "identifier",
]  # fmt: skip


class ReaderOptions(BaseModel):
    """How to read a corpus's files."""

    model_config = ConfigDict(extra="forbid", frozen=True, use_attribute_docstrings=True)

    identifier_infon: _Text | None = None
    """BioC: the infon that holds an annotation's identifiers. By default, the first of the usual ones."""
    identifiers_in_notes: bool | None = None
    """brat: whether notes hold identifiers. By default those of a known form do; `true` reads any code."""
    identifiers_in_labels: bool | None = None
    """Whether labels that have a digit are identifiers. The label is then the identifier's prefix."""
    layout_labels: list[_Text] | None = None
    """The labels of spans that are left out where they cover whole lines. By default Title, Paragraph,
    Abstract, Section and Sentence."""
    join_repeats: bool = True
    """BigBIO: whether entries with one span and type, but other identifiers, are one annotation."""
    list_quirks: bool = False
    """Whether a quirk of many documents of a file, such as moved passages, is one finding for each."""
    label_infon: _Text | None = None
    """BioC: the infon that holds an annotation's label. By default `type`."""
    offset_unit: Literal["characters", "bytes", "utf-16"] | None = None
    """What offsets count. By default, the unit in which a document's mentions match their spans."""
    joiners: dict[_Text, Literal["separate", "intersecting", "related"]] | None = None
    """The signs that join identifiers, each with its meaning. They replace the usual ones."""
    nil: list[_Text] = []
    """More spellings of NIL, the explicit "no such concept"."""
    prefix_by_label: dict[_Text, _Text] = {}
    """The prefix of identifiers written without one, for each label; `*` stands for any label."""
    label_by_prefix: dict[_Text, _Text] = {}
    """Takes labels from the identifiers' prefixes. Of several labels the first in sort order stands; an
    annotation with none is left out and reported."""
    token_column: Annotated[int, Field(ge=1)] | None = None
    """CoNLL: the column of the token, from 1. By default the first that is not a number or a tag."""
    tag_column: Annotated[int, Field(ge=1)] | None = None
    """CoNLL: the column of the tag, from 1. By default the last that holds tags."""
    tag_key: _Text | None = None
    """CoNLL-U: the key of the tag among `key=value` pairs. By default the most used one that holds tags."""
    sentence_column: Annotated[int, Field(ge=0)] | None = None
    """CoNLL: the column that numbers the sentences, from 1; 0 for none. By default, one that marks more
    sentences than blank lines do."""
    sentences_as_documents: bool | None = None
    """CoNLL: whether each sentence is a document even where the file marks documents."""
    tag_scheme: Literal["iob1", "iob2", "bioes"] | None = None
    """CoNLL: the scheme that tags are checked against. By default, the one that the file follows."""
    tag_names: Annotated[list[_Text], _COMMAS] | None = None
    """The names of tags or labels that a file gives as numbers, in the order of their numbers from 0."""
    fields: dict[Role, _Name] = {}
    """The key, column or feature for each role, where its name does not tell. A column may be given by its
    number, from 1; `none` says that there is none."""
    end_included: bool | None = None
    """Spans in records, tables and XML: whether an end offset is that of the last character or token. By
    default, as the mentions show."""
    layer: Annotated[list[_Text], _COMMAS] | None = None
    """The layers, tracks, span groups or XML tags to read. By default, all that hold mentions."""
    annotator: _Name | None = None
    """Whose annotations to read, where a document has several versions. By default the curated one, else the
    first."""
    unannotated_texts: bool | None = None
    """Tables of spans: whether a text that no row names is a document. By default it is, unless several
    splits share the texts."""
