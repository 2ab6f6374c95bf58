"""Writes the pages of docs/ that come from help texts, dbt's descriptions and the project file's schema."""

import inspect
from collections.abc import Iterator
from typing import Any

import click

import corpusdx
from corpusdx._base.locations import ROOT
from corpusdx._cli import commands
from corpusdx._project.loading import Project
from corpusdx._query import cookbook
from corpusdx._warehouse.marts import FAMILIES, marts

MARK = "<!-- What follows is written by `make generated`. -->"


def _cell(text: str) -> str:
    return " ".join(text.split()).replace("|", "\\|")


def _table(headings: list[str], rows: list[list[str]]) -> str:
    lines = [headings, ["---"] * len(headings), *rows]
    return "\n".join(f"| {' | '.join(map(_cell, line))} |" for line in lines)


def walk(command: click.Command, parent: click.Context | None = None) -> Iterator[click.Context]:
    context = click.Context(command, parent, command.name if parent else "corpusdx")
    yield context
    for _, child in sorted(getattr(command, "commands", {}).items()):
        yield from walk(child, context)


def commands_page() -> Iterator[str]:
    for context in list(walk(commands()))[1:]:
        command = context.command
        yield f"## {context.command_path.removeprefix('corpusdx ')}"
        yield f"```\n{context.command_path} {' '.join(command.collect_usage_pieces(context))}\n```"
        for paragraph in inspect.cleandoc(command.help or "").split("\n\n"):
            yield f"```\n{paragraph[2:]}\n```" if paragraph.startswith("\b") else paragraph
        options = [option for option in command.params if isinstance(option, click.Option)]
        if records := [record for option in options if (record := option.get_help_record(context))]:
            yield _table(["option", "meaning"], [[f"`{flags}`", text] for flags, text in records])


def python_page() -> Iterator[str]:
    for name in sorted(corpusdx.__all__):
        if inspect.isfunction(function := getattr(corpusdx, name)):
            signature = inspect.signature(function)
            plain = [
                parameter.replace(annotation=parameter.empty) for parameter in signature.parameters.values()
            ]
            yield f"## {name}"
            yield f"`corpusdx.{name}{inspect.Signature(plain)}`"
            yield inspect.getdoc(function) or ""


def tables_page() -> Iterator[str]:
    families = {family: [m for m in marts().values() if m.family == family] for family in ("core", *FAMILIES)}
    yield _table(
        ["family", "tables"],
        [[family, ", ".join(f"[{m.name}](#{m.name})" for m in found)] for family, found in families.items()],
    )
    yield "## Cookbook"
    yield _table(["`corpusdx query`", "question"], [[f"`{name}`", text] for name, text in cookbook().items()])
    for family, found in families.items():
        yield f"## Family: {family}"
        for mart in found:
            yield f"### {mart.name}"
            yield mart.description
            rows = [[f"`{column.name}`", column.data_type, column.description] for column in mart.columns]
            yield _table(["column", "type", "meaning"], rows)


def _sections(shape: dict[str, Any], key: str, definitions: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    """Each mapping with fixed keys under `shape`, with the path that leads to it."""
    if "$ref" in shape:
        shape = definitions[shape["$ref"].rpartition("/")[2]]
    if properties := shape.get("properties"):
        yield key, properties
        for name, child in properties.items():
            yield from _sections(child, f"{key}.{name}".lstrip("."), definitions)
    for choice in shape.get("anyOf", ()):
        yield from _sections(choice, key, definitions)
    for part, step in (("additionalProperties", ".NAME"), ("items", "[]")):
        if isinstance(shape.get(part), dict):
            yield from _sections(shape[part], key + step, definitions)


def _meaning(shape: dict[str, Any]) -> str:
    text: str = shape.get("description", "")
    options = [shape, *shape.get("anyOf", ())]
    choices = [value for option in options for value in option.get("items", option).get("enum", ())]
    if any(f"`{choice}`" not in text for choice in choices):
        text += f" Values: {', '.join(f'`{choice}`' for choice in choices)}."
    default = shape.get("default")
    return f"{text} Default: `{str(default).lower()}`." if isinstance(default, str | int | float) else text


def project_page() -> Iterator[str]:
    schema = Project.model_json_schema()
    for key, properties in _sections(schema, "", schema["$defs"]):
        yield f"### `{key}`" if key else "## Keys"
        yield _table(
            ["key", "meaning"], [[f"`{name}`", _meaning(shape)] for name, shape in properties.items()]
        )


PAGES = {
    "commands": commands_page,
    "python": python_page,
    "tables": tables_page,
    "project-file": project_page,
}


def page(name: str) -> str:
    """The page as it should be: its hand-written opening, then the generated rest."""
    opening = (ROOT / "docs" / f"{name}.md").read_text(encoding="utf-8").partition(MARK)[0]
    return "\n\n".join([opening.rstrip(), MARK, *PAGES[name]()]) + "\n"


if __name__ == "__main__":
    for name in PAGES:
        (ROOT / "docs" / f"{name}.md").write_text(page(name), encoding="utf-8")
