"""The report as a file: what it holds, what it never holds, and when it is refused."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import duckdb
import pytest
from lxml import html

import corpusdx
from corpusdx._publish.extracts import exported
from corpusdx._publish.privacy import Paths
from corpusdx._warehouse.opening import writing
from corpusdx_dashboard import _chart_library
from dashboard.warehouses import CORPUS, FOLDER, SECRET
from support import cli, quick_build
from support.loading import abstracts, write


def text_of(path):
    return Path(path).read_text(encoding="utf-8")


def test_the_same_warehouse_gives_the_same_bytes(sample_warehouse, report_of, monkeypatch):
    shutil.copy(sample_warehouse, "elsewhere.duckdb")
    monkeypatch.setenv("PYTHONHASHSEED", "12")
    command = [
        sys.executable,
        "-m",
        "corpusdx",
        "report",
        "--warehouse",
        "elsewhere.duckdb",
        "--out",
        "a/b.html",
    ]
    assert subprocess.run(command, capture_output=True, text=True, check=True).stdout == "a/b.html\n"
    assert text_of("a/b.html") == text_of(report_of(sample_warehouse))


def test_it_refers_to_no_other_file(invented, report_of):
    page = html.parse(report_of(invented("awkward")))
    assert page.xpath("//@src | //@href") == ["data:,"]
    assert len(page.xpath("//script")) == 3
    assert page.xpath("//meta[@http-equiv]/@content")[0].startswith("default-src 'none'")


def test_without_text_no_word_of_a_corpus_is_left(invented):
    warehouse = invented("awkward")
    full = exported(warehouse, text=True).extracts
    quoting = {
        name for e in full.values() for row in e.rows for name in row if SECRET in str(row[name]).lower()
    }
    assert quoting >= {"mention", "mention_string", "examples", "context", "message", "identifier"}

    cli("report", "--no-text", "--warehouse", warehouse)
    cli(
        "figures",
        "tables",
        "--no-text",
        "--format",
        "markdown",
        "--format",
        "latex",
        "--warehouse",
        warehouse,
    )
    written = ["report.html", *Path("tables").iterdir()]
    assert len(written) > 50
    assert [path for path in written if SECRET in text_of(path).lower()] == []
    for form in ("markdown", "latex", "json"):
        assert SECRET not in cli("card", CORPUS, "--format", form, "--warehouse", warehouse).out.lower()


def test_only_what_can_quote_a_corpus_is_withheld(sample_warehouse):
    extracts = exported(sample_warehouse, text=False).extracts.values()
    assert {name for extract in extracts for name in extract.withheld} == {
        *("mention", "mention_string", "meanings", "examples", "link", "identifier"),
        *("context", "detail", "message", "fix", "record"),
    }


def test_it_names_no_folder_of_the_machine(invented, report_of):
    warehouse = invented("awkward")
    messages = corpusdx.query("select message from findings where kind like 'repeated%'", warehouse=warehouse)
    assert FOLDER in messages[0]["message"]
    page = text_of(report_of(warehouse))
    assert "stands at train.txt, line" in page
    assert FOLDER not in page and str(warehouse.parent) not in page


@pytest.mark.parametrize(
    ("files", "message", "names", "wanted"),
    [
        (["/u/me/c/a.txt"], "see /u/me/c/a.txt, 1/2", ["a.txt"], "see a.txt, 1/2"),
        (["/u/me/x/a.txt", "/u/me/y/a.txt"], "(/u/me/y/a.txt)", ["x/a.txt", "y/a.txt"], "(y/a.txt)"),
        (["/u/me/c/a.txt"], "'/u/me/other.csv' is no map", ["a.txt"], "'other.csv' is no map"),
        (["../../me/a.txt"], "../../me/a.txt", ["a.txt"], "a.txt"),
        (["C:/Users/Me Too/a.txt"], "at C:/Users/Me Too/a.txt.", ["a.txt"], "at a.txt."),
        (["/u/me/c/a.txt"], "mg/u/me/kg and /kg", ["a.txt"], "mg/u/me/kg and /kg"),
    ],
)
def test_folders_are_taken_out(files, message, names, wanted):
    con = duckdb.connect()
    con.execute("create schema raw")
    for table in ("input_files", "findings"):
        con.execute(
            f"create table raw.{table} as select 'corpus' input_kind, 'c' input_name, unnest(?) file", [files]
        )
    paths = Paths(con)
    assert ([paths.file(file) for file in files], paths.message(message)) == (names, wanted)


@pytest.mark.parametrize("command", [("report",), ("figures", "out"), ("card", "more")])
def test_stale_marts_are_refused_and_the_old_report_stays(sample_copy, command):
    write({"report.html": "old", "more.txt": abstracts(1)})
    cli("ingest", "corpus", "more", "more.txt")
    assert "Run `corpusdx build`" in cli(*command, status=2).err
    assert text_of("report.html") == "old" and not Path("out").exists()


def test_a_family_that_was_left_out_is_not_read(sample_copy):
    with writing(sample_copy) as con:
        con.execute("update raw.models set state = null where family = 'leakage'")
    data = exported(sample_copy, text=True)
    matrix = data.extracts["leakage_matrix"]
    assert (matrix.rows, matrix.gap.command, data.unbuilt) == ((), "corpusdx build", ["leakage"])
    card = cli("card", "clinic").out
    assert "also in train" not in card and "No document has a match" not in card
    assert "Not built, so not checked: leakage." in card
    assert "n/a: The leakage family was left out of the last build. Run: corpusdx build" in card


def test_the_convention_in_force_is_shown(sample_copy):
    quick_build(sample_copy, convention="strict")
    assert html.parse(corpusdx.report()).xpath("//*[@id='convention']/text()") == ["strict"]
    assert corpusdx.card("clinic")["convention"] == "strict"


def test_a_failure_leaves_the_old_report_and_no_litter(sample_copy, monkeypatch):
    write({"out/report.html": "old"})

    def fill_the_disk(path, content):
        path.write_text("half")
        raise OSError("No space left on device")

    monkeypatch.setattr(_chart_library, "chart_library", lambda cache: "")
    monkeypatch.setattr(Path, "write_bytes", fill_the_disk)
    assert "No space left" in cli("report", "--out", "out/report.html", status=2).err
    assert [text_of(path) for path in Path("out").iterdir()] == ["old"]


@pytest.mark.parametrize(("out", "cause"), [(".", "is not a file"), ("warehouse.duckdb", "is the warehouse")])
def test_a_wrong_place_is_refused(sample_copy, out, cause):
    assert cause in cli("report", "--out", out, status=2).err
    assert corpusdx.query("select count(*) as n from corpora") == [{"n": 2}]


def test_the_installed_chart_library_is_used(monkeypatch):
    monkeypatch.setattr("vl_convert.javascript_bundle", lambda *_, **__: "installed")
    monkeypatch.setattr(_chart_library, "INSTALLED", Path("installed.txt"))
    _chart_library.bundle_into(Path("installed.txt"))
    monkeypatch.delattr("vl_convert.javascript_bundle")
    assert _chart_library.chart_library(Path("cache")) == "installed" and not Path("cache").exists()


def test_else_the_chart_library_is_made_once_and_again_if_damaged(monkeypatch):
    made = []
    monkeypatch.setattr("vl_convert.javascript_bundle", lambda *_, **__: made.append(1) or "library")
    monkeypatch.setattr(_chart_library, "INSTALLED", Path("absent.txt"))
    assert [_chart_library.chart_library(Path("cache")) for _ in range(2)] == ["library"] * 2
    assert len(made) == 1

    (kept,) = Path("cache/charts").iterdir()
    kept.write_bytes(kept.read_bytes()[:-1])
    assert _chart_library.chart_library(Path("cache")) == "library" and len(made) == 2

    write({"a-file": ""})
    assert _chart_library.chart_library(Path("a-file")) == "library"


def test_the_dashboard_imports_neither_other_package():
    sources = "".join(map(text_of, Path(_chart_library.__file__).parent.rglob("*.py")))
    assert set(re.findall(r"(?:from|import) (corpusdx\w*)", sources)) == {"corpusdx_dashboard"}
