"""YAML into a validated model, with mistakes named by line and key."""

import typing
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TypeVar

import yaml
from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from corpusdx_ingest import InputError, Source
from corpusdx_ingest._base import limits, nearest

Model = TypeVar("Model", bound=BaseModel)
Keys = tuple[str | int, ...]


class _Loader(yaml.SafeLoader):
    """Stops at the limit, rather than after the whole file."""

    values = 0

    def compose_node(self, parent: yaml.Node | None, index: Any) -> Any:
        self.values += 1
        if self.values > 2 * limits.YAML_VALUES:  # Keys count here too.
            problem = f"more than {limits.YAML_VALUES:,} values"
            raise yaml.MarkedYAMLError(problem=problem, problem_mark=self.get_mark())
        return super().compose_node(parent, index)


class _Reader:
    """Keeps every scalar as text, so that the label `NO` and the id `0012` stay as typed."""

    def __init__(self, file: str) -> None:
        self.file = file
        self.lines: dict[Keys, int] = {}

    def value(self, node: yaml.Node, keys: Keys) -> Any:
        line = self.lines.setdefault(keys, node.start_mark.line + 1)
        if len(keys) > limits.NESTING or len(self.lines) > limits.YAML_VALUES:
            deep, values = limits.NESTING, limits.YAML_VALUES
            cause = f"is nested more than {deep} deep, or has more than {values:,} values."
            raise InputError(self.file, line, cause)
        if isinstance(node, yaml.SequenceNode):
            return [self.value(item, (*keys, index)) for index, item in enumerate(node.value)]
        if isinstance(node, yaml.MappingNode):
            return self._mapping(node, keys)
        return None if node.tag.endswith(":null") else node.value

    def _mapping(self, node: yaml.MappingNode, keys: Keys) -> dict[str, Any]:
        merged: dict[str, Any] = {}
        own: dict[str, Any] = {}
        for key, item in node.value:
            line = key.start_mark.line + 1
            if not isinstance(key, yaml.ScalarNode):
                raise InputError(self.file, line, "a key must be plain text. Put it in quotes.")
            if key.value in own:
                raise InputError(self.file, line, f"the key {key.value!r} stands twice. Keep one.")
            self.lines[(*keys, key.value)] = line
            value = self.value(item, (*keys, key.value))
            if key.tag.endswith(":merge") and isinstance(value, dict):
                merged |= value
            else:
                own[key.value] = value
        return merged | own


def _models(annotation: Any) -> Iterator[type[BaseModel]]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
    for argument in typing.get_args(annotation):
        yield from _models(argument)


def _valid_keys(model: type[BaseModel], keys: Keys) -> list[str]:
    """The keys allowed beside the last of `keys`."""
    is_name = False
    for key in keys[:-1]:
        fields = {field.alias or name: field for name, field in model.model_fields.items()}
        if not is_name and (field := fields.get(str(key))):
            model = next(_models(field.annotation), model)
            is_name = typing.get_origin(field.annotation) is dict
        else:
            is_name = False
    return [field.alias or name for name, field in model.model_fields.items()]


def describe_error(model: type[BaseModel], error: ErrorDetails) -> str:
    keys = error["loc"]
    where = ".".join(map(str, keys)) or "the file"
    if error["type"] == "extra_forbidden":
        return f"unknown key {where!r}. {nearest(str(keys[-1]), _valid_keys(model, keys))}"
    if error["type"] == "missing":
        return f"the key {where!r} is missing."
    if error["type"] in ("model_type", "dict_type"):
        return f"{where} should hold keys with values."
    if error["type"] == "list_type":
        return f"{where} should be a list, such as [a, b]."
    given = f", not {error['input']!r}" if error["type"] != "value_error" and error["input"] else ""
    return f"{where}: {error['msg'].removeprefix('Value error, ').rstrip('.')}{given}."


def _parse(source: Source) -> tuple[Any, dict[Keys, int]]:
    reader, text = _Reader(source.name), source.text()
    if len(text) > limits.YAML_CHARACTERS:
        raise InputError(
            source.name, None, f"is longer than the limit of {limits.YAML_CHARACTERS:,} characters."
        )
    try:
        root = yaml.compose(text, _Loader)
        return (reader.value(root, ()) if root else None), reader.lines
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else None
        hint = " Indent with spaces, not tabs." if "'\\t'" in str(error.problem) else ""
        if (at := text.find("\u00a0")) >= 0:
            hint += f" Line {text.count(chr(10), 0, at) + 1} has a no-break space; type a plain one."
        raise InputError(source.name, line, f"not valid YAML: {error.problem}.{hint}") from None
    except yaml.YAMLError as error:
        raise InputError(source.name, None, f"not valid YAML: {error}.") from None
    except RecursionError:
        raise InputError(source.name, None, f"is nested more than {limits.NESTING} deep.") from None


def load_yaml(path: Path, model: type[Model]) -> Model:
    """Read a YAML file as `model`. All its mistakes are reported at once."""
    data, lines = _parse(Source(path, str(path)))
    data = {} if data is None else data
    try:
        return model.model_validate(data, context={"folder": path.parent})
    except ValidationError as invalid:
        problems = []
        for error in invalid.errors():
            keys = error["loc"]
            line = next((lines[keys[:n]] for n in range(len(keys), 0, -1) if keys[:n] in lines), 1)
            problems.append(InputError(str(path), line, describe_error(model, error)))
        first, *others = sorted(problems, key=lambda problem: problem.line or 0)
        raise InputError(first.file, first.line, "\n".join([first.cause, *map(str, others)])) from None
