"""The command groups, and the options that commands share."""

from collections.abc import Callable

import click

import corpusdx
from corpusdx._base import __version__

warehouse_option = click.option(
    "--warehouse", metavar="FILE", help="The warehouse. Default: $CORPUSDX_WAREHOUSE, else warehouse.duckdb."
)
project_option = click.option(
    "--project", metavar="FILE", help="The project file. Default: corpusdx.yml, if this folder has one."
)
encoding_option = click.option(
    "--encoding",
    metavar="NAME",
    help="The encoding of the text files, such as iso-8859-7. Default: UTF-8, else Windows-1252.",
)
convention_option = click.option(
    "--convention",
    type=click.Choice(["paper", "strict"]),
    help="How repeats, parts of composite mentions and NIL count. "
    "Default: the project's, else the one last used, else paper.",
)
text_or_json_option = click.option(
    "--format", "output", type=click.Choice(["text", "json"]), default="text", help="How to print the answer."
)


def engine_options(what: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    engines = click.Choice(["duckdb", "spark"])
    engine = click.option("--engine", type=engines, default="duckdb", help=f"{what} Default: duckdb.")
    target = click.option(
        "--target", metavar="NAME", help="A Spark target of your dbt profile corpusdx. Default: local mode."
    )
    return lambda command: engine(target(command))


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(__version__, prog_name="corpusdx")
def cli() -> None:
    """Learn what a biomedical NER or entity-linking benchmark really measures.

    Start with `corpusdx run PATH`, or `corpusdx run --sample`.
    """


@cli.group(invoke_without_command=True)
@click.option(
    "--parquet",
    metavar="DIR",
    help="Keep the corpora as Parquet shards in this folder or s3:// address, not in the warehouse.",
)
@project_option
@warehouse_option
@click.pass_context
def ingest(context: click.Context, parquet: str | None, project: str | None, warehouse: str | None) -> None:
    """Load corpora, terminologies, metadata and systems' predictions.

    Alone, it loads all that the project file names. Unchanged inputs are not read again.
    """
    if context.invoked_subcommand:
        given = {"warehouse": warehouse, "project": project, "parquet": parquet}
        context.default_map = {
            context.invoked_subcommand: {key: value for key, value in given.items() if value}
        }
        return

    corpusdx.ingest(parquet=parquet, project=project, warehouse=warehouse)
