"""Figures that would answer another question than the project file asks."""

from pathlib import Path

import pytest

import corpusdx
from corpusdx_ingest._base import log
from support import cli, pubtator, quick_build
from support.building import store_project
from support.loading import abstracts, write
from support.terminologies import JARS, obo

WAREHOUSE = Path("warehouse.duckdb")
PROJECT = """
corpora:
  a: {paths: [a]}
terminologies:
  jar: {paths: [jar.obo]}
metadata:
  paths: [years.csv]
"""
FILES = {
    "corpusdx.yml": PROJECT,
    "a/train.pubtator": abstracts("1"),
    "a/test.pubtator": pubtator({"2": "[Flu|Disease|D000002] and [zinc|Chemical|D000003] in a jar"}),
    "jar.obo": obo(JARS),
    "years.csv": "pmid,year\n1,2001\n",
}


@pytest.fixture
def warnings_of_build(monkeypatch):
    def warnings(project=None):
        said = []
        monkeypatch.setattr(log, "warning", lambda text, *values: said.append(text % values))
        store_project(project)
        return said

    return warnings


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ({"a/test.pubtator": abstracts("2", "3")}, "a"),
        ({"a/dev.pubtator": abstracts("3")}, "a"),
        ({"corpusdx.yml": PROJECT.replace("[a]}", "[a], reader: {nil: [D000002]}}")}, "a"),
        ({"corpusdx.yml": PROJECT.replace("corpora:", "corpora:\n  b: {paths: [a]}")}, "b"),
        ({"jar.obo": obo(JARS, "2027-01-01")}, "jar"),
        ({"corpusdx.yml": PROJECT.replace("[jar.obo]}", "[jar.obo], prefix: JAR}")}, "jar"),
        ({"years.csv": "pmid,year\n1,1999\n"}, "years.csv"),
        ({"corpusdx.yml": PROJECT.partition("metadata")[0]}, "years.csv"),
    ],
)
def test_a_build_warns_of_inputs_that_were_not_read_again(warnings_of_build, change, named):
    write(FILES)
    corpusdx.ingest()
    assert warnings_of_build() == []
    write(change)
    [warning] = warnings_of_build()
    assert f": {named}." in warning
    assert "corpusdx ingest" in warning
    corpusdx.ingest()
    assert warnings_of_build() == []


def test_a_warehouse_without_its_files_draws_no_warning(warnings_of_build):
    write(FILES)
    corpusdx.ingest()
    Path("a").rename("elsewhere")
    assert warnings_of_build() == []


def test_an_ingest_names_the_ids_that_have_two_texts():
    write({"a.pubtator": pubtator([("1", "Gout"), ("1", "Flu"), ("2", "Rash"), ("2", "Rash")])})
    assert "each counts as a document: 1\n" in cli("ingest", "corpus", "a", "a.pubtator").err


def test_a_label_of_a_scope_that_is_nearly_one_of_the_files_is_named(warnings_of_build):
    scopes = "scopes: {mine: {labels: [disease, Chemicals, Species]}, empty: {labels: [Virus]}}"
    write({**FILES, "corpusdx.yml": PROJECT + scopes})
    corpusdx.ingest()
    misspelt, empty = warnings_of_build()
    assert "scopes.mine" in misspelt
    assert "'Chemicals'" in misspelt
    assert "scopes.empty" in empty


def test_a_comparison_of_a_split_with_itself_is_named(warnings_of_build):
    pairs = "comparisons: {mine: [{left: a, right: a/test}, {left: a/train, right: a/test}]}"
    write({**FILES, "corpusdx.yml": PROJECT + pairs})
    corpusdx.ingest()
    [warning] = warnings_of_build()
    assert "a/test is on both sides" in warning


GATED = """
corpora:
  a: {paths: [a]}
scopes: {mine: {labels: [Disease]}}
bundles: {seen: [a/train]}
comparisons: {mine: [{left: seen, right: a/test}]}
check:
  limits: [{figure: memorized, scope: mine, left: seen, right: a/test, max: 0.5}]
"""
GATE_MARTS = (
    "corpora",
    "document_identities",
    "documents",
    "findings",
    "leakage_matrix",
    "novelty",
    "scopes",
)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("[Disease]", "[Chemical]"),
        ("[a/train]", "[a]"),
        ("[a]}", "[a], drop_labels: [Disease]}"),
    ],
)
def test_check_refuses_to_judge_a_limit_by_settings_that_the_project_has_changed(old, new):
    write({**FILES, "corpusdx.yml": GATED})
    corpusdx.ingest()
    quick_build(WAREHOUSE, *GATE_MARTS)
    cli("check", "a")
    write({"corpusdx.yml": GATED.replace(old, new)})
    assert "corpusdx build" in cli("check", "a", status=2).err


def test_check_refuses_a_corpus_that_it_has_not_seen_as_it_is_and_warns_of_others():
    write({**FILES, "corpusdx.yml": GATED})
    corpusdx.ingest()
    quick_build(WAREHOUSE, *GATE_MARTS)
    assert "corpusdx ingest" not in cli("check", "a").err
    write({"corpusdx.yml": GATED.replace("corpora:", "corpora:\n  b: {paths: [a]}")})
    assert "corpusdx ingest" in cli("check", "a").err
    write({"corpusdx.yml": GATED, "a/test.pubtator": abstracts("1")})
    assert "corpusdx ingest" in cli("check", "a", status=2).err


def test_a_corpus_does_not_merge_with_a_stored_bundle_of_its_name():
    write({**FILES, "corpusdx.yml": GATED, "other.pubtator": abstracts("7", "8", "9")})
    corpusdx.ingest()
    Path("corpusdx.yml").unlink()
    corpusdx.ingest_corpus("seen", "other.pubtator")
    quick_build(WAREHOUSE, "corpus_summary", "comparisons")
    sql = "select documents from corpus_summary where bundle = 'seen' and scope = 'all'"
    assert corpusdx.query(sql) == [{"documents": 3}]


@pytest.mark.parametrize(
    "names",
    [
        ("Train", "Dev", "Test"),
        ("training", "devel", "testing"),
        ("train", "dev", "test_2021"),
        ("train", "testa", "test"),
    ],
)
def test_the_headline_pair_is_train_against_test_however_they_are_spelt(names):
    write({f"{number}.pubtator": abstracts(str(number + 1)) for number in range(3)})
    corpusdx.ingest_corpus("a", {name: f"{number}.pubtator" for number, name in enumerate(names)})
    quick_build(WAREHOUSE, "comparisons")
    pairs = corpusdx.query("select left_bundle, right_bundle from comparisons where is_headline")
    assert pairs == [{"left_bundle": f"a/{names[0]}", "right_bundle": f"a/{names[2]}"}]


EDITED = "was edited after the build"


@pytest.mark.parametrize(
    ("old", "new", "is_warned"),
    [
        ("[Disease]", "[Chemical]", True),
        ("corpora:", "convention: strict\ncorpora:", True),
        ("[a]}", "[a], drop_labels: [Disease]}", True),
        ("scopes: {", "scopes: {{", True),
        ("max: 0.5", "max: 0.9", False),
        ("scopes: {", "# Ours.\nscopes:   {", False),
    ],
)
def test_a_query_warns_of_an_edit_that_bears_on_the_marts(old, new, is_warned):
    write({**FILES, "corpusdx.yml": GATED})
    corpusdx.ingest()
    assert EDITED not in cli("query", "select 1").err
    write({"corpusdx.yml": GATED.replace(old, new)})
    assert (EDITED in cli("query", "select 1").err) == is_warned


def test_every_command_that_gives_figures_warns_of_an_edit_until_it_is_built(monkeypatch):
    write({**FILES, "corpusdx.yml": GATED}, "study")
    corpusdx.ingest(project="study", warehouse="study/out/w.duckdb")
    quick_build("study/out/w.duckdb")
    Path("study").rename("moved")
    monkeypatch.setenv("CORPUSDX_WAREHOUSE", "moved/out/w.duckdb")
    write({"moved/corpusdx.yml": GATED.replace("[Disease]", "[Chemical]")})
    for command in (
        ("report",),
        ("figures", "tables", "--format", "markdown"),
        ("card", "a"),
        ("export", "exported", "--table", "corpus_summary"),
        ("score", "a/test", "moved/a/test.pubtator"),
    ):
        assert cli(*command).err.count(EDITED) == 1, command
    store_project("moved")
    assert EDITED not in cli("query", "select 1").err


def test_a_warehouse_without_its_project_file_draws_no_warning():
    write({**FILES, "corpusdx.yml": GATED})
    corpusdx.ingest()
    Path("corpusdx.yml").unlink()
    assert cli("query", "select 1").err == ""
