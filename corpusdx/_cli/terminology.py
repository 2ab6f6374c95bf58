"""`corpusdx ingest terminology`."""

import click

import corpusdx
from corpusdx._cli._common import ingest, project_option, warehouse_option


@ingest.command()
@click.argument("name")
@click.argument("paths", nargs=-1, metavar="[PATH]...")
@click.option("--year", type=int, help="Download this year's MeSH, under any NAME. Default: this year's.")
@click.option(
    "--prefix",
    metavar="PREFIX",
    help="The prefix that it serves. Default: NAME's first word if terms have it, else the commonest.",
)
@click.option("--refresh", is_flag=True, help="Download again what the cache holds.")
@project_option
@warehouse_option
def terminology(
    name: str,
    paths: tuple[str, ...],
    year: int | None,
    prefix: str | None,
    refresh: bool,
    project: str | None,
    warehouse: str | None,
) -> None:
    """Load MeSH or an ontology as NAME.

    PATH is MeSH XML (descriptors and supplementary records), OBO, OWL in RDF/XML or OBO Graphs JSON,
    gzipped or not. With no PATH, mesh, mondo, chebi and cl are downloaded. To compare two releases,
    load them under two names.
    """
    corpusdx.ingest_terminology(
        name, paths, year=year, prefix=prefix, refresh=refresh, project=project, warehouse=warehouse
    )
