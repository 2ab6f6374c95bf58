"""What is read again, what is only stored, and what is removed."""

from pathlib import Path

import pytest

from corpusdx import list_inputs
from corpusdx._freshness import Freshness
from corpusdx._inputs.corpus_loader import Corpus
from corpusdx._project.loading import load_project
from corpusdx._warehouse import reading
from corpusdx_ingest._corpus.label_rules import LabelRules
from corpusdx_ingest._corpus.raw_tables import ROW_TABLES
from support import cli, quick_build
from support.building import store_project
from support.loading import abstracts, brat, ids_by_split, rows, write

RULES = "select action, source_label, label from raw.label_rules order by all"


def ingest(*arguments):
    return cli("ingest", "corpus", "mine", *arguments).err


def mark_built():
    quick_build("warehouse.duckdb", "documents")


def is_fresh():
    with reading(None) as con:
        return "annotations" in Freshness(con).marts()


def test_an_unchanged_corpus_keeps_the_marts_fresh_even_with_our_files_in_its_folder():
    write({"a.txt": abstracts(1)})
    ingest(".", "--label-map", "Disease=Illness")
    mark_built()
    write({"report.html": "<html></html>"})
    assert ingest(".", "--label-map", "Disease=Illness") == "mine: unchanged.\n"
    assert is_fresh()
    assert "read as" in ingest(".", "--refresh")
    assert not is_fresh()


@pytest.mark.parametrize(
    ("change", "options"),
    [
        ({"c/a.txt": "Gout heals."}, []),
        ({"c/a.ann": ""}, []),
        (brat("c/b", "Gout again."), []),
        ({"ids.txt": "a\nb\n"}, []),
        ({}, ["--id-type", "none"]),
        ({}, ["--reader", "offset_unit=bytes"]),
    ],
)
def test_any_change_of_files_or_reading_is_read_again(change, options):
    write(brat("c/a") | {"ids.txt": "a\n"})
    ingest("c/*.ann", "--split-ids", "train=ids.txt")
    write(change)
    assert "read as" in ingest("c/*.ann", "--split-ids", "train=ids.txt", *options)


def test_new_label_rules_are_stored_without_reading():
    write({"a.txt": abstracts(1)})
    ingest("a.txt")
    mark_built()
    notice = ingest(
        "a.txt", "--label-map", "Disease=A=B", "--keep-label", "Disease", "--drop-label", "Desease"
    )
    assert "files are unchanged" in notice
    assert notice.count("matches no label") == 1
    assert "'Desease' matches no label of the files. Did you mean 'Disease'?" in notice
    assert rows(RULES) == [("drop", "Desease", None), ("keep", "Disease", None), ("rename", "Disease", "A=B")]
    assert rows("select label from raw.annotations") == [("Disease",)]
    assert not is_fresh()


def test_own_rules_may_name_the_labels_that_a_recipe_gives():
    recipe = LabelRules({"A": "Disease", "B": "Disease"})
    rules = LabelRules({"Disease": "Illness", "B": "Other"}, keep=["Disease"]).over(recipe)
    assert (rules.rename["A"], rules.rename["B"]) == ("Illness", "Other")
    assert {"A", "B"} <= set(rules.keep)


def test_loading_again_replaces_and_removing_leaves_nothing():
    write({"a.txt": abstracts(1, 2), "b.txt": abstracts(3)})
    cli("ingest", "corpus", "other", "b.txt")
    tables = ("corpora", "splits", "label_rules", "inputs", "input_files", "findings", *ROW_TABLES)
    before = [rows(f"select * from raw.{table} order by all") for table in tables]
    ingest("train=a.txt")
    ingest("test=b.txt", "--drop-label", "Disease")
    listed = cli("list", "--format", "json").json
    assert [(row["name"], row["splits"], row["documents"]) for row in listed] == [
        ("mine", ["test"], 1),
        ("other", ["all"], 1),
    ]
    assert "Did you mean 'mine'" in cli("remove", "mein", status=2).err
    cli("remove", "mine")
    assert [rows(f"select * from raw.{table} order by all") for table in tables] == before
    assert "mine" not in cli("list").out


PROJECT = """
corpora:
  one:
    paths: [train=data/a.txt, data/test.txt]
    label_map: {Disease: %s}
    caveat: %s
"""


def test_the_project_file_loads_beside_itself_and_refreshes_rules_alone():
    write(
        {"data/a.txt": abstracts(1), "data/test.txt": abstracts(2), "corpusdx.yml": PROJECT % ("NO", "Old")},
        "p",
    )
    cli("ingest", "corpus", "stray", "x=p/data/a.txt")
    assert "not in the project file: stray" in cli("ingest", "--project", "p").err
    assert ids_by_split() == {"train": ["1"], "test": ["2"], "x": ["1"]}
    assert rows(RULES) == [("rename", "Disease", "NO")]

    write({"p/corpusdx.yml": PROJECT % ("Illness", "New")})
    Path("p/data/a.txt").unlink()
    store_project("p")
    assert rows(RULES) == [("rename", "Disease", "Illness")]
    assert rows("select caveat from raw.corpora where corpus = 'one'") == [("New",)]


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ("{pathes: a.txt}", "line 2: unknown key 'corpora.one.pathes'. Did you mean 'paths'?"),
        ("{recipe: bc5cd}", "Did you mean 'bc5cdr'?"),
        ("{paths: {train: }}", "expected a path for the split 'train'"),
        ("{paths: {a/b: a.txt}}", "no /"),
        ("{paths: a.txt, reader: {joiner: {}}}", "Did you mean 'joiners'?"),
        ("{paths: a.txt, recipe: craft}", "either paths"),
        ("{}", "The catalogue has no corpus 'one'"),
    ],
)
def test_a_mistake_in_the_project_file(entry, cause):
    write({"corpusdx.yml": f"corpora:\n  one: {entry}\n"})
    assert cause in cli("ingest", status=2).err


def test_an_entry_with_nothing_in_it_is_the_recipe_of_its_name():
    write({"corpusdx.yml": "corpora:\n  craft:\n"})
    assert Corpus("craft", load_project(None).corpora["craft"]).recipe_name == "craft"


def test_terminologies_and_metadata_are_listed_and_removed_too():
    write({"a.txt": abstracts(1), "years.csv": "pmid,year\n1,2001\n"})
    write({"toy.obo": "format-version: 1.2\n\n[Term]\nid: TOY:1\nname: thing\n"})
    cli("ingest", "corpus", "toy", "a.txt")
    cli("ingest", "terminology", "toy", "toy.obo")
    cli("ingest", "metadata", "years.csv")
    assert [row["kind"] for row in list_inputs()] == ["corpus", "metadata", "terminology"]
    assert "--kind" in cli("remove", "toy", status=2).err
    cli("remove", "toy", "--kind", "terminology")
    cli("remove", "years.csv")
    assert [(row["kind"], row["name"]) for row in list_inputs()] == [("corpus", "toy")]
    assert rows("select count(*) from raw.article_records") == [(0,)]
