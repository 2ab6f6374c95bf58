import os
import sys
from typing import Any

import click

from corpusdx._cli._common import cli, engine_options, project_option, text_or_json_option, warehouse_option


@cli.command()
@click.argument("corpus", required=False)
@click.option(
    "--trained-on",
    metavar="FILE",
    help="Check this list of PMIDs against the test splits instead. It compares ids only.",
)
@click.option(
    "--trained-on-text",
    metavar="PATH",
    multiple=True,
    help="Look for the test documents inside these texts instead: a file, folder, pattern or s3:// address. "
    "Repeatable.",
)
@click.option(
    "--pile", metavar="NAME", help="What the warehouse calls those texts. Default: the paths' names."
)
@click.option(
    "--text-column",
    "text_columns",
    metavar="NAME",
    multiple=True,
    help="The column that holds those texts, if its name does not show it. Repeatable.",
)
@engine_options("What scans those texts. Spark reads JSON Lines and Parquet.")
@click.option(
    "--max-rows",
    type=click.IntRange(min=0),
    default=20,
    metavar="N",
    help="List at most so many offending rows for each check. Default: 20.",
)
@text_or_json_option
@project_option
@warehouse_option
def check(corpus: str | None, output: str, **options: Any) -> None:
    """Check CORPUS before a release, and exit with 1 if it fails.

    It fails on findings of severity error, on documents that its splits share, and on the limits of the
    project file. Without CORPUS, every corpus is checked.
    """
    from corpusdx import _check
    from corpusdx._base import to_json

    result = _check.check(corpus, **options)
    try:
        click.echo(to_json(result) if output == "json" else _check.as_text(result))
    except BrokenPipeError:
        # A reader that stops early, such as `head`, must not turn a failure into success.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    click.get_current_context().exit(int(result["status"] == "fail"))
