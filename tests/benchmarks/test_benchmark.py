"""The benchmark's corpora and arithmetic. Nothing here is timed."""

import importlib
import json
import subprocess
import sys
from itertools import combinations, islice
from pathlib import Path

import pytest

from support import cli
from support.loading import abstracts, rows, write


@pytest.fixture
def load(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "benchmarks")
    return importlib.import_module


def test_peak_memory_counts_all_processes(load):
    hold = "import sys, time; held = b'x' * 100_000_000; print(flush=True); sys.stdin.read()"
    script = f"""
import subprocess, sys, time
children = [subprocess.Popen([sys.executable, "-c", {hold!r}], stdin=-1, stdout=-1) for _ in range(3)]
for child in children:
    child.stdout.readline()
time.sleep(3)
for child in children:
    child.communicate()
"""
    assert load("costs").measure([sys.executable, "-c", script], Path()).megabytes > 300


def test_peak_memory_leaves_out_the_benchmarks_own(load):
    held = b"x" * 200_000_000
    cost = load("costs").measure([sys.executable, "-c", "import time; time.sleep(0.5)"], Path())
    assert 1 < cost.megabytes < len(held) / 2e6


def test_a_failed_command_is_no_measurement(load):
    with pytest.raises(RuntimeError, match="ended with 1:\nbroken"):
        load("costs").measure([sys.executable, "-c", "raise SystemExit('broken')"], Path())


def test_the_invented_corpora_are_repeatable_and_load_whole_in_both_formats(load):
    workloads = load("workloads")
    sizes = workloads.divided(202)
    for name, as_bioc in (("one", False), ("again", False), ("bioc", True)):
        workloads.write(Path(name), workloads.abstracts(), sizes, as_bioc=as_bioc)
    assert Path("one/test.pubtator").read_bytes() == Path("again/test.pubtator").read_bytes()
    for name in ("one", "bioc"):
        cli("ingest", "corpus", name, name)
    written = list(islice(workloads.abstracts(), 202))
    expected = sorted((m.text, m.label, True) for document in written for _, m in document.mentions)
    for name in ("one", "bioc"):
        found = rows(f"select mention, label, is_aligned from raw.annotations where corpus = '{name}'")
        assert sorted(found) == expected
    assert rows("select count(*) from raw.findings where severity <> 'info'") == [(0,)]


def test_templated_notes_are_near_duplicates_and_not_copies(load):
    texts = [
        f"{note.title} {note.abstract}".split() for note in islice(load("workloads").templated_notes(), 20)
    ]
    shingles = [{tuple(words[at : at + 5]) for at in range(len(words) - 4)} for words in texts]
    assert all(0.9 < len(a & b) / len(a | b) < 1 for a, b in combinations(shingles, 2))


@pytest.fixture
def pretended(load, monkeypatch, capsys):
    """Run the benchmark with two commands that only pretend, and return its status, tables and commands.

    A command takes 1 s and 0.01 s for each document that it loads. The earlier version takes four times that.
    """
    cost, loaded, commands = load("costs").Cost, {}, []

    def benchmark(*arguments, loses=0):
        def pretend(command, folder, settings):
            program, *words = map(str, command)
            commands.append((Path(program).name, words, list(Path(settings["CORPUSDX_CACHE"]).iterdir())))
            Path(settings["CORPUSDX_CACHE"], "filled").touch()
            (folder / "report.html").touch()
            is_earlier, documents = program.endswith("earlier"), 0
            if words[0] in ("run", "ingest"):
                files = Path(words[-1].split("=")[-1]).glob("*")
                if words == ["run"]:
                    (corpus,) = json.loads((folder / "corpusdx.yml").read_text())["corpora"].values()
                    files = map(Path, corpus["paths"].values())
                text = "".join(file.read_text() for file in files)
                documents = loaded[folder] = text.count("|t|") + text.count("<document>")
            answer = json.dumps([{"n": loaded.get(folder, 0) - loses * is_earlier}])
            return cost(
                (1 + documents / 100) * (4 if is_earlier else 1), 1, 200 if is_earlier else 100, answer
            )

        monkeypatch.setattr(load("versions"), "measure", pretend)
        status = load("run").main([*arguments, "--present", "present", "--against", "earlier"])
        lines = capsys.readouterr().out.splitlines()
        return status, [[cell.strip() for cell in line.strip("|").split("|")] for line in lines], commands

    monkeypatch.delenv("CORPUSDX_TEST_DATA", raising=False)
    write({"present": "", "earlier": ""})
    return benchmark


def test_the_ratios_between_versions_and_between_sizes(pretended):
    status, table, _ = pretended("--scale", "0.01")
    assert status == 0
    assert ["15 invented abstracts in BioC: `run`", "0.25", "1.00", "0.50"] in table
    assert ["1,500 invented abstracts: ingest and build", "1", "17.00", "", "2.00", "100"] in table
    assert ["11 more documents / 1,500 invented abstracts", "0.12", "0.12"] in table
    assert ["60 templated notes / 6 templated notes", "1.51", "1.51"] in table
    assert ["50 splits of 3 / 5 splits of 3", "2.17", "2.17"] in table
    assert table[-1][0].startswith("- Not measured, for want of real data: anatem, ")


def test_each_first_run_has_an_empty_cache_and_the_versions_take_turns(pretended):
    _, _, commands = pretended("first", "--scale", "0.01", "--repeats", "2")
    runs = [(program, cache) for program, words, cache in commands if words[0] == "run"]
    assert runs == [("present", []), ("earlier", [])] * 2


def test_versions_that_read_a_given_folder_differently_are_not_compared(pretended):
    write({"mine/train.txt": abstracts(1, 2, 3)})
    status, table, _ = pretended("large", "--large", "mine", loses=1)
    assert status == 1 and "holds 2 documents, not 3" in table[-1][0]
    assert [row[0] for row in table].count("the folder mine: ingest and build") == 1


def test_a_commit_is_unpacked_without_touching_the_checkout(load, monkeypatch):
    versions = load("versions")
    monkeypatch.setattr(versions, "ROOT", Path("repository").absolute())
    write({"repository/file": "committed"})
    for command in ("init", "add file", "-c user.name=a -c user.email=a@example.org commit -m first"):
        subprocess.run(["git", *command.split()], cwd="repository", check=True, capture_output=True)
    write({"repository/file": "edited"})
    assert (
        versions.unpack(versions.short_hash("HEAD"), Path("old").absolute()) / "file"
    ).read_text() == "committed"
    assert Path("repository/file").read_text() == "edited" and versions.short_hash("HEAD~1") is None
