"""Writes the pages of docs/reference/ that come from help texts, docstrings and schemas."""

import inspect
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import click

import corpusdx
from corpusdx._base.locations import ROOT
from corpusdx._cli._running import commands
from corpusdx._models import FAMILIES, marts
from corpusdx._project.loading import Project
from corpusdx._query import cookbook

MARK = "<!-- What follows is written by `make generated`. -->"
Row = tuple[str, ...]


def _cell(text: str) -> str:
    return " ".join(text.split()).replace("|", "\\|")


def _table(headings: list[str], rows: Sequence[Sequence[str]]) -> str:
    lines = [headings, ["---"] * len(headings), *rows]
    return "\n".join(f"| {' | '.join(map(_cell, line))} |" for line in lines)


def _common(tables: list[list[Row]]) -> list[Row]:
    """The rows that stand in at least four of the tables, and are therefore shown once. No name repeats."""
    common: dict[str, Row] = {}
    for row, count in Counter(row for table in tables for row in table).most_common():
        if count >= 4:
            common.setdefault(row[0], row)
    return sorted(common.values())


def _own_and_common(headings: list[str], rows: list[Row], common: list[Row], title: str) -> Iterator[str]:
    if own := [row for row in rows if row not in common]:
        yield _table(headings, own)
    if names := [row[0] for row in rows if row in common]:
        yield f"[{title}](#{title.lower().replace(' ', '-')}): {', '.join(names)}."


def _options(context: click.Context) -> list[Row]:
    options = [option for option in context.command.params if isinstance(option, click.Option)]
    return [
        (f"`{record[0]}`", record[1]) for option in options if (record := option.get_help_record(context))
    ]


def walk(command: click.Command, parent: click.Context | None = None) -> Iterator[click.Context]:
    context = click.Context(command, parent, command.name if parent else "corpusdx")
    yield context
    for _, child in sorted(getattr(command, "commands", {}).items()):
        yield from walk(child, context)


def commands_page() -> Iterator[str]:
    contexts = list(walk(commands()))[1:]
    headings, common = ["option", "meaning"], _common([_options(context) for context in contexts])
    yield "## Common options"
    yield _table(headings, common)
    for context in contexts:
        command = context.command
        yield f"## {context.command_path.removeprefix('corpusdx ')}"
        yield f"`{context.command_path} {' '.join(command.collect_usage_pieces(context))}`"
        for paragraph in inspect.cleandoc(command.help or "").split("\n\n"):
            yield f"```\n{paragraph[2:]}\n```" if paragraph.startswith("\b") else paragraph
        yield from _own_and_common(headings, _options(context), common, "Common options")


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
    columns: dict[str, list[Row]] = {
        name: [(f"`{column.name}`", column.data_type, column.description) for column in mart.columns]
        for name, mart in marts().items()
    }
    headings, common = ["column", "type", "meaning"], _common(list(columns.values()))
    yield "## Common columns"
    yield _table(headings, common)
    for family, found in families.items():
        yield f"## Family: {family}"
        for mart in found:
            yield f"### {mart.name}"
            yield mart.description
            yield from _own_and_common(headings, columns[mart.name], common, "Common columns")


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


def path(name: str) -> Path:
    return ROOT / "docs" / "reference" / f"{name}.md"


def page(name: str) -> str:
    """The page as it should be: its hand-written opening, then the generated rest."""
    opening = path(name).read_text(encoding="utf-8").partition(MARK)[0]
    return "\n\n".join([opening.rstrip(), MARK, *PAGES[name]()]) + "\n"


if __name__ == "__main__":
    for name in PAGES:
        path(name).write_text(page(name), encoding="utf-8")
