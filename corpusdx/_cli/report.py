from typing import Literal

import click

import corpusdx
from corpusdx._cli._common import cli, warehouse_option

_no_text_option = click.option(
    "--no-text",
    is_flag=True,
    help="Quote no text of any corpus, as some licences require.",
)
_scope_option = click.option("--scope", metavar="NAME", default="all", help="The entity scope. Default: all.")


@cli.command()
@click.option("--out", metavar="FILE", default="report.html", help="The file to write. Default: report.html.")
@_no_text_option
@click.option(
    "--all-pairs",
    is_flag=True,
    help="Hold every pair of splits. Default: of a corpus with over ten splits, only the main pairs.",
)
@warehouse_option
def report(out: str, no_text: bool, all_pairs: bool, warehouse: str | None) -> None:
    """Write the report: one HTML file that needs no network."""
    click.echo(corpusdx.report(out, text=not no_text, all_pairs=all_pairs, warehouse=warehouse))


@cli.command()
@click.argument("folder", metavar="DIR")
@click.option(
    "--format",
    "formats",
    type=click.Choice(["svg", "png", "pdf", "latex", "markdown"]),
    multiple=True,
    default=["svg"],
    help="svg, png or pdf for the charts; latex or markdown for the tables. Repeatable. Default: svg.",
)
@_scope_option
@click.option(
    "--bundle",
    "bundles",
    metavar="NAME",
    multiple=True,
    help="A corpus, split or bundle to show. Repeatable. Default: every corpus and declared bundle.",
)
@click.option(
    "--pairs",
    metavar="CHOICE",
    default="main",
    help="The pairs to show: main, all, two splits such as train-dev, or a suite. Default: main.",
)
@_no_text_option
@warehouse_option
def figures(
    folder: str,
    formats: tuple[str, ...],
    scope: str,
    bundles: tuple[str, ...],
    pairs: str,
    no_text: bool,
    warehouse: str | None,
) -> None:
    """Write the report's charts or tables as files in DIR."""
    for path in corpusdx.figures(
        folder,
        formats=formats,
        scope=scope,
        bundles=bundles,
        pairs=pairs,
        text=not no_text,
        warehouse=warehouse,
    ):
        click.echo(path)


@cli.command()
@click.argument("corpus")
@click.option(
    "--format",
    "output",
    type=click.Choice(["markdown", "latex", "json"]),
    default="markdown",
    help="How to print the card. Default: markdown.",
)
@_scope_option
@warehouse_option
def card(
    corpus: str, output: Literal["markdown", "latex", "json"], scope: str, warehouse: str | None
) -> None:
    """Print what CORPUS measures, for its data set card or its paper."""
    from corpusdx._base import to_json

    if output == "json":
        click.echo(to_json(corpusdx.card(corpus, scope=scope, warehouse=warehouse)))
    else:
        click.echo(corpusdx.card(corpus, scope=scope, format=output, warehouse=warehouse), nl=False)
