import sys
from typing import Any

import click

import corpusdx
from corpusdx._cli._common import cli, convention_option, project_option, warehouse_option

_HEADINGS = {
    "bundle": "corpus",
    "documents": "documents",
    "tokens": "tokens",
    "labels": "labels",
    "annotations": "annotations",
    "annotations_per_document": "annot./doc",
    "mentions_per_document": "mentions/doc",
    "identifiers_per_document": "ids/doc",
    "ambiguity": "ambiguity",
    "variation": "variation",
}


def _print_summary(summary: list[dict[str, Any]]) -> None:
    from corpusdx._base import to_table

    shown = [{heading: row[column] for column, heading in _HEADINGS.items()} for row in summary]
    click.echo(to_table(shown, list(_HEADINGS.values()), float_format=",.2f", integer_format=","))
    if summary:
        click.echo(f"\nAll labels, by the {summary[0]['convention']} convention.")


@cli.command()
@click.argument("corpora", metavar="[NAME | [NAME=]PATH]...", nargs=-1)
@click.option("--sample", is_flag=True, help="Read the invented sample, by default into sample.duckdb.")
@convention_option
@click.option("--out", metavar="FILE", default="report.html", show_default=True, help="The report to write.")
@project_option
@warehouse_option
def run(corpora: tuple[str, ...], sample: bool, **options: Any) -> None:
    """Ingest, build and report in one go.

    Give one argument for each corpus: a file, folder or archive, or a name from `corpusdx catalogue`.
    With none, the project file's are read. Work whose inputs are unchanged is not done again.
    """
    from corpusdx._run import NothingToReadError, run

    try:
        summary = run(corpora, sample=sample, **options)
    except NothingToReadError:
        question = "There is nothing to read. Run on the invented sample?"
        if not (sys.stdin.isatty() and sys.stderr.isatty() and click.confirm(question, True, err=True)):
            raise
        summary = run(sample=True, **options)
    _print_summary(summary)


@cli.command()
@click.argument("folder", metavar="[DIR]", default=".")
@click.option("--sample", is_flag=True, help="Write the invented sample project, with its files, instead.")
def init(folder: str, sample: bool) -> None:
    """Write a starter corpusdx.yml, and its JSON Schema for editors."""
    click.echo(corpusdx.init(folder, sample=sample))
