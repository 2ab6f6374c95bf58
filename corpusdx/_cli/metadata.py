"""`corpusdx ingest metadata`."""

import click

import corpusdx
from corpusdx._cli._common import encoding_option, ingest, warehouse_option


@ingest.command()
@click.argument("paths", nargs=-1, metavar="[PATH]...")
@click.option(
    "--fetch", is_flag=True, help="Ask NCBI for what is missing. Uses $NCBI_API_KEY and $NCBI_EMAIL."
)
@click.option(
    "--replace",
    is_flag=True,
    help="First forget the files loaded before (with PATH) and what was fetched before (with --fetch).",
)
@encoding_option
@warehouse_option
def metadata(
    paths: tuple[str, ...], fetch: bool, replace: bool, encoding: str | None, warehouse: str | None
) -> None:
    """Add the years, journals and MeSH headings of articles.

    A PATH is a file, folder, archive or pattern: PubMed XML, JATS, NLM Catalog XML, a CSV or TSV file,
    or a list of PMIDs for --fetch to look up.
    """
    corpusdx.ingest_metadata(paths, fetch=fetch, replace=replace, encoding=encoding, warehouse=warehouse)
