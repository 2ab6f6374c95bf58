import sys

import click

import corpusdx
from corpusdx._cli._common import cli, warehouse_option


@cli.command()
@click.argument("sql", required=False)
@click.option(
    "--format",
    "output",
    type=click.Choice(["table", "csv", "json"]),
    default="table",
    help="How to print rows.",
)
@warehouse_option
def query(sql: str | None, output: str, warehouse: str | None) -> None:
    """Ask the warehouse a question.

    SQL is a query, a file that holds one, `-` for standard input, or the name of a cookbook query.
    Without it, the cookbook is listed. A query cannot change the warehouse.
    """
    from corpusdx._base import to_csv, to_json, to_table
    from corpusdx._query import answer, cookbook

    if sql is None:
        columns, rows = ["name", "question"], [{"name": k, "question": v} for k, v in cookbook().items()]
    else:
        columns, rows = answer(sys.stdin.read() if sql == "-" else sql, None, warehouse)
    if output == "json":
        click.echo(to_json(rows))
    elif output == "csv":
        click.echo(to_csv(columns, (list(row.values()) for row in rows)), color=True)
    else:
        click.echo(to_table(rows, columns))


@cli.command()
@click.argument("folder", metavar="DIR")
@click.option(
    "--format",
    "output",
    type=click.Choice(["json", "csv", "parquet"]),
    default="json",
    help="The files' format.",
)
@click.option("--table", "tables", metavar="NAME", multiple=True, help="Write only this table. Repeatable.")
@click.option(
    "--spreadsheet", is_flag=True, help="In CSV, put an apostrophe before text that starts like a formula."
)
@warehouse_option
def export(
    folder: str, output: str, tables: tuple[str, ...], spreadsheet: bool, warehouse: str | None
) -> None:
    """Write each public table as a file in DIR."""
    for path in corpusdx.export(
        folder, format=output, tables=tables, spreadsheet=spreadsheet, warehouse=warehouse
    ):
        click.echo(path)
