"""`corpusdx resplit`, `compare` and `suggest`."""

from collections.abc import Callable
from typing import Any

import click

import corpusdx
from corpusdx import _decide
from corpusdx._cli._common import cli, text_or_json_option, warehouse_option
from corpusdx._cli._key_value_options import parse_pairs

_DISTRIBUTIONS = ["years", "journals", "topics", "branches"]
_TEXTS = "these texts without annotations: a folder of .txt files, JSONL or PubMed XML. Repeatable."

scope_option = click.option(
    "--scope", metavar="NAME", default="all", help="Count only the annotations of this scope. Default: all."
)
terminology_option = click.option(
    "--terminology",
    metavar="NAME",
    help="Use only this terminology, and map other vocabularies onto it through its cross-references. "
    "Default: the newest release for each prefix.",
)
seed_option = click.option("--seed", type=int, metavar="N", default=0, help="The random seed. Default: 0.")


def _or_none(_context: click.Context, _option: click.Parameter, values: tuple[str, ...]) -> object:
    return values or None


def _print(answer: dict[str, Any], output: str, describe: Callable[[dict[str, Any]], str]) -> None:
    from corpusdx._base import to_json

    click.echo(to_json(answer) if output == "json" else describe(answer))


@cli.command()
@click.argument("corpus")
@click.option("--out", metavar="FILE", help="Write the proposed split as CSV, for `ingest corpus --splits`.")
@click.option(
    "--size",
    "sizes",
    metavar="SPLIT=N",
    multiple=True,
    callback=parse_pairs,
    help="A split and its size in proportion to the others, such as train=80. Repeatable. "
    "Default: the present sizes, or 80, 10 and 10 for a corpus with one split.",
)
@click.option(
    "--freeze",
    metavar="SPLIT",
    multiple=True,
    help="Keep this split as it is, and leave its duplicates out of the others. Repeatable.",
)
@click.option("--folds", type=int, metavar="K", help="Make K equal folds, for cross-validation.")
@click.option(
    "--lower-seen-rate", is_flag=True, help="Also make the held-out splits as novel as the search can."
)
@click.option(
    "--level",
    type=click.Choice(["mention", "string", "identifier"]),
    default="mention",
    help="The seen rate that --lower-seen-rate lowers. Default: mention.",
)
@scope_option
@click.option(
    "--random-splits", type=int, metavar="N", default=200, help="How many to compare with. Default: 200."
)
@seed_option
@text_or_json_option
@warehouse_option
def resplit(corpus: str, output: str, **options: Any) -> None:
    """Place a split among random ones, and propose another.

    The proposal keeps duplicates and the parts of an article together, and balances the labels.
    """
    _print(corpusdx.resplit(corpus, **options), output, _decide.describe_resplit)


@cli.group()
def compare() -> None:
    """Compare corpora with a use, with each other, or across releases."""


@compare.command()
@click.argument("bundles", nargs=-1, metavar="[BUNDLE]...")
@click.option("--concepts", metavar="FILE", help="The target is this list of concept ids.")
@click.option(
    "--pmids", metavar="FILE", help="The target is this list of articles, whose metadata is loaded."
)
@click.option("--target", metavar="BUNDLE", help="The target is this bundle.")
@click.option("--texts", metavar="PATH", multiple=True, callback=_or_none, help=f"The target is {_TEXTS}")
@click.option("--prefix", metavar="PREFIX", help="The resource of concept ids that name none, such as OMIM.")
@click.option(
    "--by",
    type=click.Choice(["concepts", "strings", "words", *_DISTRIBUTIONS]),
    help="The facet to rank by. Default: topics for --pmids, else concepts; failing that, one that is known.",
)
@click.option("--equal-size", is_flag=True, help="Rank as if each bundle were as small as the smallest.")
@scope_option
@terminology_option
@text_or_json_option
@warehouse_option
def fit(bundles: tuple[str, ...], output: str, **options: Any) -> None:
    """Which benchmark fits my use?

    Ranks each BUNDLE, or else every corpus's test split, by how much of one target it covers.
    """
    _print(corpusdx.compare_fit(bundles, **options), output, _decide.describe_fit)


@compare.command()
@click.argument("base")
@click.argument("added", nargs=-1, required=True)
@click.option(
    "--test",
    metavar="BUNDLE",
    multiple=True,
    help="What is tested on. Default: BASE's test split. Repeatable.",
)
@scope_option
@terminology_option
@text_or_json_option
@warehouse_option
def add(base: str, added: tuple[str, ...], output: str, **options: Any) -> None:
    """What does more training data buy?

    BASE is the bundle that is trained on, such as CORPUS/train, and each ADDED a bundle to train on as well.
    """
    _print(corpusdx.compare_add(base, added, **options), output, _decide.describe_add)


@compare.command()
@click.argument("old")
@click.argument("new")
@scope_option
@text_or_json_option
@warehouse_option
def releases(old: str, new: str, output: str, **options: Any) -> None:
    """What changed between two releases of a corpus?

    OLD and NEW are the two releases, loaded under two names, or any two bundles.
    """
    _print(corpusdx.compare_releases(old, new, **options), output, _decide.describe_releases)


@cli.command()
@click.argument("bundle")
@click.option("-n", "--count", type=int, metavar="N", default=20, help="How many to pick. Default: 20.")
@click.option(
    "--by",
    type=click.Choice([*_DISTRIBUTIONS, "words"]),
    multiple=True,
    help="The facet whose gaps to fill. Repeatable. Default: all that are known; words only for plain texts.",
)
@click.option("--pool", metavar="BUNDLE", help="Pick from this bundle. Default: from all loaded articles.")
@click.option("--pool-pmids", metavar="FILE", help="Pick from this list of articles.")
@click.option("--pool-texts", metavar="PATH", multiple=True, callback=_or_none, help=f"Pick from {_TEXTS}")
@click.option(
    "--target", metavar="BUNDLE", help="Fill the gaps against this bundle. Default: against the pool."
)
@click.option("--target-pmids", metavar="FILE", help="Fill the gaps against this list of articles.")
@click.option(
    "--target-texts", metavar="PATH", multiple=True, callback=_or_none, help=f"Fill the gaps against {_TEXTS}"
)
@scope_option
@terminology_option
@seed_option
@text_or_json_option
@warehouse_option
def suggest(bundle: str, output: str, **options: Any) -> None:
    """Pick the documents to annotate next.

    They best fill the gaps of BUNDLE. None of them is in BUNDLE, or in any test split of the warehouse.
    """
    _print(corpusdx.suggest(bundle, **options), output, _decide.describe_suggest)
