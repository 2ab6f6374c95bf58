"""`corpusdx agree` and `review`."""

from typing import Any

import click

import corpusdx
from corpusdx import _publish
from corpusdx._cli._common import cli, project_option, text_or_json_option, warehouse_option
from corpusdx_ingest._formats import WRITERS


@cli.command()
@click.argument("annotators", nargs=-1, required=True, metavar="BUNDLE...")
@click.option(
    "--scope", metavar="NAME", default="all", help="Compare only the annotations of this scope. Default: all."
)
@click.option("--skip-empty", is_flag=True, help="Take a document without annotations as not done.")
@click.option("--majority", metavar="DIR", help="Write what most annotators say into this folder.")
@click.option(
    "--to", type=click.Choice(list(WRITERS)), default="brat", help="The format of --majority. Default: brat."
)
@click.option(
    "--resamples",
    type=int,
    metavar="N",
    default=1000,
    help="Resamples for the intervals; 0 for none. Default: 1000.",
)
@click.option("--seed", type=int, metavar="N", default=0, help="The random seed. Default: 0.")
@text_or_json_option
@warehouse_option
def agree(annotators: tuple[str, ...], output: str, **options: Any) -> None:
    """Measure how well annotators agree, and show where they do not.

    Each BUNDLE is one annotator's work: a bundle, a folder or a file. A corpus that is named alone has a
    split for each annotator, and a folder that is named alone has a folder for each.
    """
    from corpusdx._base import to_json

    answer = corpusdx.agree(annotators, **options)
    click.echo(to_json(answer) if output == "json" else _publish.describe_agree(answer))


@cli.command()
@click.argument("corpus")
@click.option("--out", metavar="SHEET", required=True, help="The sheet to write: a .csv or .xlsx file.")
@click.option(
    "-n", "--count", type=int, metavar="N", default=100, help="How many to write; 0 for all. Default: 100."
)
@text_or_json_option
@project_option
@warehouse_option
def review(corpus: str, output: str, **options: Any) -> None:
    """Write the audit's top candidates as a sheet to fill in.

    Give each row a verdict in Excel or LibreOffice. `corpusdx write --fixes SHEET` then applies them.
    """
    from corpusdx._base import to_json

    answer = corpusdx.review(corpus, **options)
    click.echo(to_json(answer) if output == "json" else _publish.describe_review(answer))
