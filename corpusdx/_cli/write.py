"""`corpusdx write`."""

from typing import Any

import click

import corpusdx
from corpusdx import _publish
from corpusdx._cli._common import cli, project_option, text_or_json_option, warehouse_option
from corpusdx._cli._key_value_options import parse_pairs
from corpusdx_ingest._formats import WRITERS


@cli.command()
@click.argument("bundles", nargs=-1, required=True, metavar="BUNDLE...")
@click.option("--out", metavar="DIR", required=True, help="The folder to write into.")
@click.option("--to", type=click.Choice(list(WRITERS)), required=True, help="The format to write.")
@click.option(
    "--scope", metavar="NAME", default="all", help="Write only the annotations of this scope. Default: all."
)
@click.option(
    "--label-map", metavar="OLD=NEW", multiple=True, callback=parse_pairs, help="Rename a label. Repeatable."
)
@click.option(
    "--without-matches",
    metavar="BUNDLE",
    multiple=True,
    help="Leave out the documents that have a match in this bundle. Repeatable.",
)
@click.option(
    "--without-contained",
    is_flag=True,
    help="Leave out the documents that `check --trained-on-text` has found.",
)
@click.option("--deduplicate", is_flag=True, help="Of copies and near-duplicates, write only one.")
@click.option("--splits", metavar="FILE", help="Split the corpus by this table, such as `resplit` writes.")
@click.option(
    "--refine-against",
    metavar="BUNDLE",
    multiple=True,
    help="Write the refined test set: each string and link once, and no string of this bundle. Repeatable.",
)
@click.option("--fixes", metavar="SHEET", help="Apply the verdicts in this sheet from `review`.")
@text_or_json_option
@project_option
@warehouse_option
def write(bundles: tuple[str, ...], output: str, **options: Any) -> None:
    """Convert, merge and filter corpora into files.

    Each split becomes a file in DIR; splits of one name are merged. manifest.json lists the sources, the
    documents left out, and all that the format cannot hold.
    """
    from corpusdx._base import to_json

    answer = corpusdx.write(bundles, **options)
    click.echo(to_json(answer) if output == "json" else _publish.describe_write(answer))
