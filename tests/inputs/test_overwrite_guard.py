"""No command replaces an input, the project file or the warehouse."""

import os
import shutil
from pathlib import Path

import pytest
from hypothesis import given, settings, strategies as st

import corpusdx
from corpusdx._inputs import refuse_to_overwrite
from support import cli, pubtator, quick_build
from support.loading import write, zipped

TRAIN = pubtator({99000000 + n: f"[Gout|Disease|D006073] number {n}\nIn {n} cooks." for n in range(8)})
TEST = pubtator({99000010 + n: f"[Itch|Disease|D011537] case {n}\nIn {n} bakers." for n in range(2)})
PROJECT = """
corpora:
  mine: {paths: data}
  later: {paths: {train: later/*.txt, test: pending}, id_map: ids.csv}
metadata: {paths: [tables]}
"""
WRITERS = {"report": ("report",), "run": ("run",), "resplit": ("resplit", "mine", "--random-splits", "2")}


def contents(folder="."):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def refused(*arguments, folder="."):
    before = contents(folder)
    said = cli(*arguments, status=2).err
    assert "Nothing was written" in said and contents(folder) == before
    return said


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    """A built project. The corpus was loaded by relative paths, the other inputs by absolute ones."""
    folder = tmp_path_factory.mktemp("original")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        write({"data/train.pubtator": TRAIN, "data/test.pubtator": TEST})
        write({"articles.csv": "pmid,year\n99000001,2001\n", "more.zip": zipped({"all.txt": TEST})})
        cli("ingest", "corpus", "mine", "data")
        cli("ingest", "corpus", "more", folder / "more.zip")
        cli("ingest", "metadata", folder / "articles.csv")
        quick_build(folder / "warehouse.duckdb")
    return folder


@pytest.fixture
def copy(original):
    shutil.copytree(original, ".", dirs_exist_ok=True)


@pytest.mark.parametrize("command", WRITERS.values(), ids=WRITERS)
@pytest.mark.parametrize(
    "out",
    [
        "data/train.pubtator",
        "articles.csv",
        "more.zip",
        "warehouse.duckdb",
        "warehouse.duckdb.wal",
        "corpusdx.yml",
    ],
)
def test_out_replaces_nothing_in_a_copied_project(copy, command, out):
    write({"corpusdx.yml": "corpora: {mine: {paths: data}}"})
    assert out in refused(*command, "--out", out)


def test_export_writes_no_table_if_one_would_replace_an_input(copy):
    assert "the metadata file" in refused("export", ".", "--format", "csv")


def test_figures_writes_no_file_if_one_would_replace_an_input(copy):
    last = corpusdx.figures("first", formats="markdown")[-1]
    Path("second").mkdir()
    Path("second", last.name).symlink_to(Path("articles.csv").absolute())
    refused("figures", "second", "--format", "markdown")


def test_the_python_functions_refuse_too(copy):
    with pytest.raises(corpusdx.CorpusdxError, match="is an input"):
        corpusdx.report("data/test.pubtator")


@settings(max_examples=15)
@given(
    file=st.sampled_from(["data/train.pubtator", "articles.csv", "more.zip", "warehouse.duckdb"]),
    steps=st.lists(st.sampled_from(["symlink", "absolute", "detour", "linked folder"]), max_size=3),
)
def test_any_spelling_of_a_path_is_refused(copy, tmp_path_factory, file, steps):
    path = Path(file)
    for step in steps:
        link = tmp_path_factory.mktemp("links") / "link.html"
        if step == "symlink":
            link.symlink_to(path.absolute())
            path = link
        elif step == "linked folder":
            link.symlink_to(path.absolute().parent)
            path = link / path.name
        else:
            path = path.absolute() if step == "absolute" else Path("data/..", os.path.relpath(path))
    with pytest.raises(corpusdx.CorpusdxError, match="Nothing was written"):
        refuse_to_overwrite([path], None)


def test_a_hard_link_to_an_edited_input_is_refused(copy):
    Path("other.html").hardlink_to("data/train.pubtator")
    Path("data/train.pubtator").write_text(TRAIN + "\n")
    refused("report", "--out", "other.html")


def test_an_input_is_known_from_another_folder_after_it_was_renamed_or_edited(copy, monkeypatch):
    Path("data/test.pubtator").rename("renamed.txt")
    Path("data/train.pubtator").write_text(TRAIN + "\n")
    Path("elsewhere").mkdir()
    Path("warehouse.duckdb").rename("elsewhere/warehouse.duckdb")
    monkeypatch.chdir("elsewhere")
    for out in ("../renamed.txt", "../data/train.pubtator"):
        refused("report", "--out", out, folder="..")


@pytest.mark.parametrize(
    "out", ["later/a.txt", "pending/b.json", "ids.csv", "tables/new.csv", "data/new.txt"]
)
def test_what_the_project_names_need_not_be_loaded(copy, out):
    write({"corpusdx.yml": PROJECT, out: '{"documents": [{"id": "1", "passages": []}]}'})
    assert "corpusdx.yml names it" in refused("report", "--out", out)


def test_a_project_of_another_name_is_remembered_from_the_build(copy):
    write({"plans/study": "corpora: {later: {paths: later.txt}}", "plans/later.txt": TEST})
    cli("build", "--no-tests", "--family", "scale", "--project", "plans/study")
    for out in ("plans/study", "plans/later.txt"):
        refused("report", "--out", out)


@pytest.mark.parametrize(
    "arguments",
    [
        ("a/train.txt", "--out", "a/train.txt"),
        ("name=a", "--out", "a/train.txt"),
        ("b/1.ann", "--out", "b/1.txt"),
        ("a", "--out", "new.duckdb", "--warehouse", "new.duckdb"),
    ],
)
def test_a_first_run_refuses_before_it_loads(arguments):
    write({"a/train.txt": TRAIN, "b/1.txt": "Gout", "b/1.ann": "T1\tDisease 0 4\tGout\n"})
    refused("run", *arguments)


def test_another_warehouse_is_not_replaced(copy):
    shutil.copy("warehouse.duckdb", "backup")
    refused("report", "--out", "backup")


def test_a_shard_is_not_replaced():
    write({"train.txt": TRAIN})
    cli("ingest", "corpus", "mine", "train.txt", "--parquet", "shards")
    cli("build", "--no-tests", "--family", "scale", "--parquet", "shards")
    refused("report", "--out", next(Path("shards").rglob("*.parquet")))


def test_a_loaded_table_of_splits_is_an_input(copy):
    cli(*WRITERS["resplit"], "--out", "splits.csv")
    cli("ingest", "corpus", "again", "data", "--splits", "splits.csv")
    with pytest.raises(corpusdx.CorpusdxError, match="is an input"):
        refuse_to_overwrite(["splits.csv"], None)


def test_init_keeps_a_file_that_has_the_schemas_name():
    write({"corpusdx.schema.json": "mine"})
    assert "already there" in cli("init", status=2).err
    assert contents() == {Path("corpusdx.schema.json"): b"mine"}


def test_earlier_outputs_and_empty_files_are_replaced_even_in_the_corpus_folder(copy):
    write({"corpusdx.yml": "corpora: {mine: {paths: data}}", "made-by-mktemp": ""})
    cli("report", "--out", "made-by-mktemp")
    for _ in range(2):
        cli("report", "--out", "data/overview.html")
        cli(*WRITERS["resplit"], "--out", "data/proposal.csv")
        for file_format in ("csv", "json"):
            corpusdx.export("data/out", format=file_format, tables=["documents", "annotations"])
    assert Path("made-by-mktemp").read_text(encoding="utf-8").lower().startswith("<!doctype html>")
