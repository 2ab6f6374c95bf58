"""The `systems` section of the project file."""

from typing import Annotated, Any

from pydantic import BeforeValidator, Field, GetJsonSchemaHandler, GetPydanticSchema

from corpusdx._project.base import ONE_OR_MORE, ProjectPath, ProjectPaths, Section
from corpusdx_ingest._formats import ReaderOptions
from corpusdx_ingest._predictions import Grounding


class SystemEntry(Section):
    """One run of a system on one bundle."""

    bundle: str
    """The bundle that was predicted, such as `CORPUS/test`."""
    predictions: ProjectPath
    """The file, folder, pattern or archive of the system's output."""
    train: Annotated[list[str], ONE_OR_MORE] = Field(default_factory=list)
    """The bundles that the system learnt from. Default: the corpus's train split."""
    label_map: dict[str, str] = Field(default_factory=dict)
    """New names for predicted labels."""
    ignore_labels: bool = False
    """Whether to compare spans without their labels."""
    reader: ReaderOptions = Field(default_factory=ReaderOptions)
    """How to read the files."""
    texts: ProjectPaths = Field(default_factory=list)
    """Where to find the texts of standoff files. Default: beside them, else the gold's."""
    order: ProjectPath | None = None
    """For lists without ids, a file of the documents in their order. Only those are scored."""
    documents: ProjectPath | None = None
    """A file with the ids of the only documents to score on."""
    only_predicted: bool = False
    """Whether to score only on the documents that the predictions have."""
    grounding: Grounding = Field(default_factory=Grounding)
    """The rule that gives spans to strings without offsets."""
    terminology: str | None = None
    """A terminology to map the identifiers of both sides onto, through its cross-references."""
    top: list[Annotated[int, Field(ge=1, le=10**6)]] = Field(default=[1, 5, 10], min_length=1)
    """For ranked candidates, each k of accuracy at k."""


def _one_or_a_list(schema: Any, handler: GetJsonSchemaHandler) -> dict[str, Any]:
    # As `json_schema_input_type`, which fails on a model in some versions of pydantic.
    return {"anyOf": [handler(schema)["items"], {"type": "array", "items": {"type": "object"}}]}


SystemEntries = Annotated[
    list[SystemEntry],
    GetPydanticSchema(get_pydantic_json_schema=_one_or_a_list),
    BeforeValidator(lambda value: value if isinstance(value, list) else [value]),
]
