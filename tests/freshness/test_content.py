"""Freshness follows the content of inputs and settings, not where or when they were saved."""

import os
import shutil
import string
from pathlib import Path

import duckdb
import pytest

import corpusdx
from corpusdx._base import EXAMPLES
from corpusdx._models import marts
from corpusdx_ingest._files import fingerprint, hashing
from faults.material import fresh
from support import cli
from support.building import store_project
from support.loading import abstracts, rows, write


def test_a_copied_project_is_up_to_date(monkeypatch):
    shutil.copytree(EXAMPLES / "sample", "first")
    cli("run", "--project", Path("first").absolute(), "--warehouse", "first/warehouse.duckdb")
    shutil.copytree("first", "elsewhere/second", copy_function=shutil.copyfile)
    shutil.rmtree("first")
    monkeypatch.chdir("elsewhere/second")
    before = Path("warehouse.duckdb").read_bytes()
    said = cli("run").err
    assert "The marts are up to date." in said and "read as" not in said
    assert Path("warehouse.duckdb").read_bytes() == before
    assert "corpusdx ingest" not in cli("check", "bench", status=None).err


def test_a_change_that_is_undone_leaves_the_marts_fresh(built):
    write({"a.txt": abstracts(1)})
    cli("ingest", "corpus", "new", "a.txt")
    assert "corpus_summary" not in fresh()
    cli("remove", "new")
    assert fresh() == marts().keys()


def test_a_folder_that_is_renamed_to_another_split_is_read_again():
    write({"train/a.txt": abstracts(1)})
    cli("ingest", "corpus", "a", "train")
    Path("train").rename("test")
    cli("ingest", "corpus", "a", "test")
    assert rows("select split from raw.splits") == [("test",)]


@pytest.mark.parametrize("large", [0, 2**20])
def test_a_change_that_keeps_size_and_time_is_noticed(large, monkeypatch):
    monkeypatch.setattr(hashing, "_LARGE", large)
    path = Path("a.txt")
    path.write_text("gout")
    before, status = fingerprint([path]), path.stat()
    assert fingerprint([path]) == before
    while path.stat().st_ctime_ns == status.st_ctime_ns:
        path.write_text("goat")
    os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))
    assert fingerprint([path]) != before


def test_a_new_corpus_leaves_the_answers_about_the_others_that_it_cannot_change(built):
    tagger = EXAMPLES / "sample/decisions/tagger.pubtator"

    def answers():
        card = corpusdx.card("clinic")
        checks = corpusdx.check("clinic")["checks"]
        return [
            corpusdx.score("clinic/test", tagger, resamples=10),
            corpusdx.resplit("clinic", random_splits=5),
            corpusdx.compare_add("clinic/train", "bench/train"),
            corpusdx.compare_releases("clinic/train", "clinic/dev"),
            [check for check in checks if check["check"] != "other_corpora"],
            [card["tables"][section] for section in ("size", "overlap", "novelty", "literature")],
        ]

    cli("ingest", "corpus", "copy", EXAMPLES / "sample/clinic/test.pubtator")
    early = answers()
    assert (
        "Not checked until `corpusdx build`, as these have changed: copy."
        in cli("check", "clinic", status=None).out
    )
    for command in (
        "check copy",
        "card copy",
        "resplit copy",
        "compare fit --target clinic",
        "check",
        "report",
    ):
        assert "stale" in cli(*command.split(), status=2).err, command
    cli("build", "--no-tests")
    assert early == answers()


def test_a_new_corpus_that_may_join_articles_does_make_the_matches_of_others_stale(built):
    write({"a.txt": abstracts(1), "ids.csv": "document_id,pmid,pmcid\n1,12345678,PMC1234567\n"})
    cli("ingest", "corpus", "new", "a.txt", "--id-map", "ids.csv")
    assert "leaked_documents" in cli("resplit", "clinic", status=2).err
    cli("compare", "releases", "clinic/train", "clinic/dev")


def test_an_edit_that_duckdbs_own_hash_misses_makes_the_marts_stale():
    words = [f"seventh{a}fifteen{b}" for a in string.ascii_lowercase for b in string.ascii_lowercase]
    sql = "select list(word) from (select unnest(?) as word) group by hash(word) order by count(*) desc"
    [(alike,), *_] = duckdb.execute(sql, [words]).fetchall()
    states = set()
    for word in [*alike, words[0]][:2]:
        write({"a.txt": f"1|t|{word}\n1|a|\n"})
        cli("ingest", "corpus", "a", "a.txt")
        Path("corpusdx.yml").write_text(f"scopes: {{mine: {{labels: [{word}]}}}}")
        store_project()
        sql = (
            "select content from raw.hashes where state is null and source in ('documents', 'scope_filters')"
        )
        states.update(rows(f"{sql} and part in ('a', 'mine')"))
    assert len(states) == 4
