"""`corpusdx score`, `ingest system` and `leaderboard`."""

from collections.abc import Callable
from functools import reduce
from typing import Any

import click

import corpusdx
from corpusdx import _decide
from corpusdx._cli._common import cli, ingest, text_or_json_option, warehouse_option
from corpusdx._cli._key_value_options import parse_pairs, parse_reader_options
from corpusdx._cli.decisions import scope_option, seed_option, terminology_option

_resamples_option = click.option(
    "--resamples",
    type=int,
    metavar="N",
    default=1000,
    help="Resamples for the intervals; 0 for none. Default: 1000.",
)
_READING = (
    click.option(
        "--train",
        metavar="BUNDLE",
        multiple=True,
        help="What the system learnt from. Default: the corpus's train split. Repeatable.",
    ),
    click.option(
        "--label-map",
        metavar="OLD=NEW",
        multiple=True,
        callback=parse_pairs,
        help="Rename a predicted label. Repeatable.",
    ),
    click.option("--ignore-labels", is_flag=True, help="Compare spans without their labels."),
    click.option(
        "--reader",
        metavar="KEY=VALUE",
        multiple=True,
        callback=parse_reader_options,
        help="An option for the reader of the predictions, such as tag_column=3. Repeatable.",
    ),
    click.option(
        "--texts", metavar="PATH", multiple=True, help="Where else to find the texts of standoff files."
    ),
    click.option(
        "--order",
        metavar="FILE",
        help="For lists without ids: the documents in their order, as ids, texts or a corpus file. "
        "Only those are scored.",
    ),
    click.option("--documents", metavar="FILE", help="Score only on the documents whose ids this file has."),
    click.option("--only-predicted", is_flag=True, help="Score only on the documents that PREDICTIONS has."),
    click.option(
        "--grounding",
        metavar="KEY=VALUE",
        multiple=True,
        callback=parse_pairs,
        help="How strings without offsets are found: match_case=true, whole_words=false, occurrences=first "
        "or overlaps=true. Repeatable.",
    ),
    click.option(
        "--top",
        type=int,
        metavar="K",
        multiple=True,
        help="For ranked candidates, give the accuracy at K. Repeatable. Default: 1, 5 and 10.",
    ),
    terminology_option,
)


def _reading_options(command: Callable[..., None]) -> Callable[..., None]:
    return reduce(lambda inner, option: option(inner), reversed(_READING), command)


def _only_one(_context: click.Context, _option: click.Parameter, given: tuple[str, ...]) -> str | None:
    if given[1:]:
        raise click.BadParameter(
            "give it once. To compare more systems, store each with `corpusdx ingest system`, "
            "then run `corpusdx build` and `corpusdx leaderboard`."
        )
    return next(iter(given), None)


@cli.command()
@click.argument("bundle")
@click.argument("predictions")
@scope_option
@click.option(
    "--versus",
    metavar="PREDICTIONS",
    multiple=True,
    callback=_only_one,
    help="A second system, to compare on the same documents.",
)
@_reading_options
@click.option("--errors", metavar="FILE", help="Write each error with its context: CSV, TSV, JSON or JSONL.")
@_resamples_option
@seed_option
@text_or_json_option
@warehouse_option
def score(bundle: str, predictions: str, output: str, **options: Any) -> None:
    """Score predictions, and show where the F1 comes from.

    PREDICTIONS is a file, folder, pattern or archive: any corpus format, spans or tags without texts, strings
    without offsets, or ranked candidates.
    """
    from corpusdx._base import to_json

    answer = corpusdx.score(bundle, predictions, **options)
    click.echo(to_json(answer) if output == "json" else _decide.describe_score(answer))


@ingest.command("system")
@click.argument("name", metavar="NAME[/RUN]")
@click.argument("bundle")
@click.argument("predictions")
@_reading_options
@warehouse_option
def system(name: str, bundle: str, predictions: str, **options: Any) -> None:
    """Store a system's predictions for BUNDLE.

    PREDICTIONS is as for `corpusdx score`. The runs of one NAME, such as seeds, are averaged.
    `corpusdx build` then scores them, and `corpusdx leaderboard` ranks them.
    """
    corpusdx.ingest_system(name, bundle, predictions, **options)


@cli.command()
@click.argument("bundle", required=False)
@scope_option
@click.option(
    "--measure",
    metavar="NAME",
    default="span",
    help="The measure to rank by, such as span_link, string, semeval_partial or mrr. Default: span.",
)
@_resamples_option
@seed_option
@click.option(
    "--format",
    "output",
    type=click.Choice(["text", "json", "markdown", "latex"]),
    default="text",
    help="How to print the answer.",
)
@warehouse_option
def leaderboard(bundle: str | None, output: str, **options: Any) -> None:
    """Rank the stored systems, and say which cannot be told apart.

    With no BUNDLE, each bundle that has systems gets a board.
    """
    from corpusdx._base import to_json

    answer = corpusdx.leaderboard(bundle, **options)
    click.echo(to_json(answer) if output == "json" else _decide.describe_leaderboard(answer, output))
