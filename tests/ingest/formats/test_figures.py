"""From files to figures: one seeded corpus gives the same ones in every format."""

from pathlib import Path

import pytest

from ingest.formats import writers
from support import cli, quick_build

WAREHOUSE = Path("warehouse.duckdb")
SPLITS = {"train": writers.random_corpus(11, 12), "test": writers.random_corpus(12, 8)}
OF_LINKS = ("identifiers_per_document", "identifier_redundancy", "ambiguity", "variation", "identifier")
QUERIES = (
    "select bundle, scope, 'size' as figure, documents, tokens, annotations from corpus_summary",
    "select bundle, scope, label as figure, annotations, round(share, 9) as share from label_distribution",
    "select bundle, scope, measure as figure, n, round(mean, 9) as mean, round(stdev, 9) as stdev, median "
    "from distributions",
    "select left_bundle as bundle, scope, level as figure, left_size, right_size, shared from overlap",
)


@pytest.mark.slow
def test_the_same_figures_from_every_format():
    units = list(writers.UNITS)
    for number, write in enumerate(writers.WRITERS):
        for split, corpus in SPLITS.items():
            write(corpus, Path(write.__name__, split), units[number % len(units)])
        cli("ingest", "corpus", write.__name__, write.__name__)
    quick_build(WAREHOUSE, "corpus_summary", "label_distribution", "distributions", "overlap")
    figures = {write.__name__: {} for write in writers.WRITERS}
    for query in QUERIES:
        for row in cli("query", query, "--format", "json").json:
            corpus, _, split = row.pop("bundle").partition("/")
            figures[corpus][row.pop("figure"), split, row.pop("scope")] = row

    expected = figures["pubtator"]
    mentions = sum(len(document.mentions) for corpus in SPLITS.values() for document in corpus)
    assert (expected["size", "", "all"]["documents"], expected["size", "", "all"]["annotations"]) == (
        20,
        mentions,
    )
    assert expected["identifier", "train", "all"]["shared"] > 0
    for write in writers.WRITERS:
        ours, theirs = figures[write.__name__], expected
        if write in writers.UNLINKED:
            ours, theirs = (
                {k: v for k, v in each.items() if k[0] not in OF_LINKS} for each in (ours, theirs)
            )
        assert ours == theirs, write.__name__
