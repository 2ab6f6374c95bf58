import subprocess
import sys
from pathlib import Path

import pytest

import corpusdx
from corpusdx._run import _named
from support import cli, pubtator


def test_with_nothing_to_read_the_sample_is_offered():
    assert "corpusdx run --sample" in cli("run", status=2).err
    assert list(Path().iterdir()) == []


@pytest.mark.parametrize(
    ("argument", "name", "path"),
    [
        ("bc5cdr", "bc5cdr", None),
        ("craft", "craft", "craft"),
        ("mine=craft", "mine", "craft"),
        ("a=b.xml", "a=b", "a=b.xml"),
        ("data/corpus.v2.1.BioC.xml.gz", "corpus.v2.1", "data/corpus.v2.1.BioC.xml.gz"),
        ("craft/*.xml", "craft", "craft/*.xml"),
    ],
)
def test_an_argument_names_its_corpus(argument, name, path):
    Path("craft").mkdir()
    Path("a=b.xml").touch()
    assert _named(argument) == (name, path and Path(path))


def test_bad_arguments_are_found_before_anything_is_loaded():
    Path("a.txt").write_text(pubtator({1: "A title.\nText."}))
    assert "NAME=PATH" in cli("run", "a.txt", "other/a.xml", status=2).err
    assert "b.txt: no such file" in cli("run", "a.txt", "b.txt", status=2).err
    assert not Path("warehouse.duckdb").exists()


@pytest.mark.slow
def test_run_prints_the_summary_and_does_no_work_twice():
    name, warehouse = "it's {{ β }}", "a 'b' {{ c }}/raw.duckdb"
    Path("c.txt").write_text(pubtator({1: "[Gout|Disease|D006073] in cooks.\nIt passed."}))
    arguments = ["run", f"{name}=c.txt", "--warehouse", warehouse]
    row = cli(*arguments).out.splitlines()[2]
    assert row.removeprefix(name).split() == ["1", "5", "1", "1", "1.00", "1.00", "1.00", "1.00", "1.00"]
    report = Path("report.html").read_bytes()

    again = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "corpusdx", *arguments], capture_output=True, text=True
    )
    assert row in again.stdout
    assert "dbt.cli" not in again.stderr
    assert Path("report.html").read_bytes() == report

    Path("c.txt").write_text(pubtator({1: "Gout in cooks.\nIt passed quickly."}))
    assert corpusdx.run(f"{name}=c.txt", warehouse=warehouse)[0]["tokens"] == 6
