"""Parses options of the form KEY=VALUE."""

from typing import Any

import click


def parse_pairs(context: click.Context, option: click.Parameter, values: tuple[str, ...]) -> dict[str, str]:
    pairs: dict[str, str] = {}
    for value in values:
        left, _, right = value.partition("=")
        if not left or not right:
            raise click.BadParameter(f"expected {option.metavar}, not {value!r}.")
        if pairs.setdefault(left, right) != right:
            raise click.BadParameter(f"{left!r} is given both {pairs[left]!r} and {right!r}.")
    return pairs


def parse_reader_options(
    context: click.Context, option: click.Parameter, values: tuple[str, ...]
) -> dict[str, Any]:
    import yaml

    options: dict[str, Any] = {}
    for key, value in parse_pairs(context, option, values).items():
        try:
            options[key] = yaml.load(value, yaml.BaseLoader) if value[0] in "[{" else value
        except yaml.YAMLError:
            raise click.BadParameter(
                f"{value!r} is neither a list, [a, b], nor a mapping, {{a: b}}."
            ) from None
    return options
