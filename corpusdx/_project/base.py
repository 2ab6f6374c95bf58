"""What the sections of the project file share."""

import os
from pathlib import Path
from typing import Annotated, Any

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    StringConstraints,
    ValidationInfo,
    model_validator,
)

from corpusdx_ingest import CorpusdxError
from corpusdx_ingest._files import check_encoding


class Section(BaseModel):
    model_config = ConfigDict(
        extra="forbid",
        frozen=True,
        coerce_numbers_to_str=True,
        use_attribute_docstrings=True,
        defer_build=True,
    )

    @model_validator(mode="before")
    @classmethod
    def _blank_is_default(cls, data: Any) -> Any:
        """A key with nothing after its colon is as good as absent."""
        if isinstance(data, dict):
            known = {field.alias or name for name, field in cls.model_fields.items()}
            return {key: value for key, value in data.items() if value is not None or key not in known}
        return {} if data is None else data


def _beside_the_file(path: Path, info: ValidationInfo) -> Path:
    folder: Path = (info.context or {}).get("folder", Path())
    return folder / path.expanduser()


def _known_encoding(name: str) -> str:
    try:
        return check_encoding(name)
    except CorpusdxError as error:
        raise ValueError(str(error)) from None


def as_list(value: Any) -> Any:
    return [value] if isinstance(value, str | os.PathLike) else value


ONE_OR_MORE = BeforeValidator(as_list, json_schema_input_type=str | list[str])
"""For a list of which one item may stand alone."""

Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]
Encoding = Annotated[str, AfterValidator(_known_encoding)]
ProjectPath = Annotated[Path, AfterValidator(_beside_the_file)]
ProjectPaths = Annotated[list[ProjectPath], ONE_OR_MORE]
