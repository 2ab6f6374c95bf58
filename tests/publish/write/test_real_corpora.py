"""`write` on published corpora."""

import os

import pytest

import corpusdx
from support import cli, quick_build
from support.round_trip import FORMATS, unlisted_changes

CORPORA = (
    *("anatem", "bc5cdr", "biored", "celllink", "craft"),
    *("jnlpba", "ncbi-disease", "nlm-chem", "nlm-gene", "tmvar3"),
)
# Every corpus in every format takes minutes.
ROUND_TRIPS = (
    [(corpus, to) for corpus in CORPORA for to in FORMATS]
    if os.environ.get("CORPUSDX_TEST_EVERY_FORMAT")
    else [("ncbi-disease/test", "conll")]
)


@pytest.mark.parametrize(("bundle", "to"), ROUND_TRIPS)
def test_nothing_changes_but_the_listed_losses(real_warehouse, bundle, to):
    assert unlisted_changes(real_warehouse, bundle, to, "out") == []


def test_biored_without_the_test_documents_of_bc5cdr(real_warehouse):
    answer = corpusdx.write(
        "biored", without_matches="bc5cdr/test", out="out", to="pubtator", warehouse=real_warehouse
    )
    assert sum(split["documents"] for split in answer["splits"]) == 518
    assert len(answer["left_out"]) == 82


@pytest.mark.parametrize(("options", "status"), [((), 1), (("--without-matches", "bc5cdr/test"), 0)])
def test_the_merge_passes_the_check_only_without_the_matches(real_warehouse, options, status):
    common = ("--to", "pubtator", "--warehouse", real_warehouse)
    cli("write", "biored", "bc5cdr/train", *options, "--out", "merged", *common)
    cli("write", "bc5cdr/test", "--out", "held", *common)
    cli("ingest", "corpus", "both", "train=merged", "test=held")
    quick_build("warehouse.duckdb")
    checks = cli("check", "both", "--format", "json", status=status).out
    assert ('"fail"' in checks) == bool(status)


def test_the_refined_test_set_of_ncbi_disease(real_warehouse):
    trained = ["ncbi-disease/train", "ncbi-disease/dev"]
    answer = corpusdx.write(
        "ncbi-disease/test", refine_against=trained, out="out", to="jsonl", warehouse=real_warehouse
    )
    assert answer["splits"][0]["annotations"] == 218
