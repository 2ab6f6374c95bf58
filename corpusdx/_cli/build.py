from typing import Any

import click

import corpusdx
from corpusdx._cli._common import cli, convention_option, engine_options, project_option, warehouse_option


@cli.command()
@click.option(
    "--family",
    "families",
    metavar="NAME",
    multiple=True,
    help="Build only this family and what it needs: scale (with ambiguity and variation), overlap, "
    "metadata, terminology, leakage, novelty, audit or systems. Repeatable.",
)
@convention_option
@click.option("--tests/--no-tests", default=True, help="Whether to run dbt's data tests. Default: run them.")
@click.option(
    "--parquet",
    metavar="DIR",
    help="Read the corpora from the shards in this folder or s3:// address. "
    "Default: the warehouse's last, if it had one.",
)
@engine_options("What runs the models. Spark needs the corpora as Parquet.")
@project_option
@warehouse_option
def build(**options: Any) -> None:
    """Compute the figures with dbt.

    The stored settings are first brought up to date from the project file.
    """
    corpusdx.build(**options)
