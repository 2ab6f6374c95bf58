"""The real corpora, as their users would point at them."""

import csv

import pytest

from corpusdx._base.locations import EXAMPLES
from corpusdx._project.loading import load_project
from corpusdx_ingest._corpus.recipes import load_recipe, recipe_names
from support import cli
from support.loading import rows


def published(data, name):
    with (data / "expected" / f"{name}.csv").open() as lines:
        return list(csv.DictReader(lines))


def test_the_papers_project_names_every_recipe_and_only_their_splits():
    project = load_project(EXAMPLES / "paper")
    assert sorted(project.corpora) == recipe_names()
    splits = {f"{name}/{split}" for name in recipe_names() for split in load_recipe(name).splits}
    assert {side for pair in project.comparisons["headline"] for side in (pair.left, pair.right)} <= splits


def test_recipes_and_the_papers_project_agree_with_the_published_tables(data):
    for count in ("documents", "annotations"):
        sizes = {row["corpus"]: int(row[count]) for row in published(data, "scale")}
        assert {name: getattr(load_recipe(name), count) for name in recipe_names()} == sizes
    pairs = {(row["left_bundle"], row["right_bundle"]) for row in published(data, "overlap")}
    assert {(p.left, p.right) for p in load_project(EXAMPLES / "paper").comparisons["headline"]} == pairs
    labels = {row["label"] for row in published(data, "labels") if row["corpus"] == "bioid"}
    assert set(load_recipe("bioid").reader["label_by_prefix"].values()) == labels


def test_every_document_knows_its_article(real_raw):
    sql = (
        "select corpus, count(*), count(pmid), count(pmcid), count(alias) from raw.documents group by corpus"
    )
    assert {corpus: counts for corpus, *counts in rows(sql, real_raw)} == {
        "anatem": [1212, 912, 300, 0],
        "bc5cdr": [1500, 1500, 0, 0],
        "biored": [600, 600, 0, 0],
        "celllink": [501, 501, 478, 0],
        "craft": [97, 97, 97, 97],
        "jnlpba": [2404, 2404, 0, 0],
        "ncbi-disease": [793, 793, 0, 0],
        "nlm-chem": [150, 150, 150, 0],
        "nlm-gene": [550, 550, 0, 0],
        "tmvar3": [500, 500, 0, 0],
    }


def test_only_the_partial_copy_differs_from_its_recipe(real_raw):
    sql = "select input_name, kind from raw.findings where input_kind = 'corpus' and file is null"
    assert rows(f"{sql} and severity <> 'info'", real_raw) == [("celllink", "missing_split")]


@pytest.mark.parametrize(
    ("folder", "annotations"), [("conll/BC5CDR-IOB", 28_787), ("conll/NCBI-disease-IOBES", 6881)]
)
def test_conll_folders_need_no_options(data, folder, annotations):
    assert "sentences" in cli("ingest", "corpus", "mine", data / "corpora" / folder).err
    assert rows("select count(*), count(distinct split) from raw.annotations") == [(annotations, 3)]


@pytest.mark.parametrize(
    ("options", "cause"), [([], "--format"), (["--format", "pubtator"], "a system's predictions")]
)
def test_the_top_of_bc5cdr_is_never_counted_twice(data, options, cause):
    assert cause in cli("ingest", "corpus", "mine", data / "corpora/bc5cdr", *options, status=2).err
