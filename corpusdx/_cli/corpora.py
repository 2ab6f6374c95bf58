"""`ingest corpus`, `catalogue`, `list` and `remove`."""

from typing import Any, get_args

import click

import corpusdx
from corpusdx._cli._common import cli, encoding_option, ingest, text_or_json_option, warehouse_option
from corpusdx._cli._key_value_options import parse_pairs, parse_reader_options
from corpusdx_ingest._corpus import IdType, SplitBy


@ingest.command("corpus")
@click.argument("name")
@click.argument("paths", nargs=-1, metavar="[[SPLIT=]PATH]...")
@click.option(
    "--from", "from_path", multiple=True, metavar="PATH", help="A local copy of a catalogue corpus."
)
@click.option("--recipe", metavar="NAME", help="The catalogue corpus, to store it under another NAME.")
@click.option("--format", metavar="FORMAT", help="Read only the files of this format. Default: detected.")
@encoding_option
@click.option(
    "--reader",
    multiple=True,
    metavar="KEY=VALUE",
    callback=parse_reader_options,
    help="An option for the reader, such as offset_unit=bytes. Repeatable.",
)
@click.option(
    "--texts", multiple=True, metavar="PATH", help="Where else to find the texts of standoff files."
)
@click.option(
    "--label-by-folder",
    multiple=True,
    metavar="FOLDER=LABEL",
    callback=parse_pairs,
    help="Give this label to all annotations under a folder of this name. Repeatable.",
)
@click.option(
    "--label-map", multiple=True, metavar="OLD=NEW", callback=parse_pairs, help="Rename a label. Repeatable."
)
@click.option(
    "--keep-label", "keep_labels", multiple=True, metavar="LABEL", help="Count only these. Repeatable."
)
@click.option(
    "--drop-label", "drop_labels", multiple=True, metavar="LABEL", help="Leave these out. Repeatable."
)
@click.option("--split-ids", multiple=True, metavar="SPLIT=FILE", help="A list of a split's ids. Repeatable.")
@click.option(
    "--splits",
    metavar="FILE",
    help="A CSV with the columns split and document_id, or an exported exclusion_list.",
)
@click.option(
    "--split-by",
    type=click.Choice(get_args(SplitBy)),
    help="What the ids of --split-ids or --splits are. Default: document_id.",
)
@click.option("--id-type", type=click.Choice(get_args(IdType)), help="What a numeric document id is.")
@click.option("--id-map", metavar="FILE", help="A table that gives documents their pmid, pmcid or doi.")
@click.option("--id-map-columns", metavar="A,B", help="The columns of an --id-map that has no header.")
@click.option("--document-type", metavar="TEXT", help="What a document is, such as abstracts.")
@click.option("--refresh", is_flag=True, help="Download and read again, even if nothing has changed.")
@click.option(
    "--parquet",
    metavar="DIR",
    help="Write each file as a Parquet shard in this folder, and open no warehouse. "
    "Any number of these commands may run side by side.",
)
@warehouse_option
def corpus(name: str, paths: tuple[str, ...], id_map_columns: str | None, **options: Any) -> None:
    """Load a corpus: your own files, or one of the catalogue.

    A PATH is a file, folder, pattern or archive. The format is told by the content, and the splits by the
    names of files and folders, unless SPLIT= names them. With no PATH, NAME is a corpus of
    `corpusdx catalogue`, which is downloaded, or read --from a local copy.
    """
    columns = id_map_columns.replace(",", " ").split() if id_map_columns else None
    corpusdx.ingest_corpus(name, paths, id_map_columns=columns, **options)


def _print(rows: list[dict[str, Any]], output: str, columns: list[str]) -> None:
    from corpusdx._base import to_json, to_table

    if output == "json":
        click.echo(to_json(rows))
    else:
        click.echo(to_table([{**row, "splits": ", ".join(row["splits"] or ())} for row in rows], columns))


@cli.command()
@text_or_json_option
def catalogue(output: str) -> None:
    """List the published corpora that load by name.

    The JSON also has each one's citation, caveat and addresses.
    """
    _print(corpusdx.catalogue(), output, ["name", "document_type", "documents", "splits", "licence"])


@cli.command("list")
@text_or_json_option
@warehouse_option
def list_inputs(output: str, warehouse: str | None) -> None:
    """List the corpora, terminologies, metadata, systems and piles in the warehouse."""
    columns = ["kind", "name", "format", "splits", "documents", "files"]
    _print(corpusdx.list_inputs(warehouse=warehouse), output, columns)


@cli.command()
@click.argument("name")
@click.option(
    "--kind",
    type=click.Choice(["corpus", "terminology", "metadata", "system", "pile"]),
    help="Which one is meant, where two share the name.",
)
@warehouse_option
def remove(name: str, **options: Any) -> None:
    """Take a corpus, a terminology, metadata, a system or a pile out of the warehouse.

    NAME is as `corpusdx list` shows it. Files and downloads stay where they are. A system is NAME for
    all its runs or NAME/RUN for one; with @BUNDLE after that, only those on the bundle.
    """
    corpusdx.remove(name, **options)
