"""Reading on several cores."""

import os
import random
import subprocess
import sys
from functools import partial
from pathlib import Path

import psutil
import pytest

from corpusdx._inputs.corpora import ingest_corpus
from corpusdx_ingest import CorpusdxError, InputError
from corpusdx_ingest._base import workers
from corpusdx_ingest._corpus import staging, work_units as units
from corpusdx_ingest._corpus.shards import SCHEMAS
from support import pubtator
from support.loading import abstracts, brat, rows, write


@pytest.fixture
def in_parallel(monkeypatch):
    """Call it to cut the work small and use workers. It returns the tasks and workers of each run."""
    runs, run = [], workers.run

    def start():
        monkeypatch.setenv("CORPUSDX_WORKERS", "2")
        monkeypatch.setattr(staging, "POOL_BYTES", 0)
        monkeypatch.setattr(units, "UNIT_BYTES", 3000)
        monkeypatch.setattr(workers, "run", lambda *a: runs.append((len(a[2]), a[3])) or run(*a))
        return runs

    return start


def test_workers_and_parts_give_the_same_rows_as_one_pass(in_parallel):
    choose = random.Random(1).choice
    marks = [
        "[gout|Disease|D006073]",
        "[β-blocker|Chemical|-1]",
        "[ZQ|Thing|7]",
        "[x|Disease|D1|D2]",
        "plain",
    ]
    documents = [(n % 290, f"{choose(marks)} {n}\n{choose(marks)} or {choose(marks)}") for n in range(300)]
    relations = pubtator(documents).replace("\n\n1|t|", "\n0\tCID\tD1\tD2\n\n1|t|")
    write({"c/train.txt": relations.replace("\tgout\t", "\tgoat\t", 40)})
    for n in range(6):
        write(brat(f"c/test/{n}", f"Gout {n}."))
    ingest_corpus("mine", "c", warehouse="plain.duckdb")
    runs = in_parallel()
    ingest_corpus("mine", "c", warehouse="parallel.duckdb")
    assert runs[0][0] > 10 and runs[0][1] == 2
    assert rows("select count(distinct document_key) from raw.documents", "parallel.duckdb") == [(306,)]
    assert len(rows("select distinct kind from raw.findings", "plain.duckdb")) >= 3
    for table in SCHEMAS:
        sql = f"select * from raw.{table} order by all"
        assert rows(sql, "parallel.duckdb") == rows(sql, "plain.duckdb"), table


def test_an_error_in_a_late_part_has_its_line(in_parallel):
    in_parallel()
    write({"a.txt": abstracts(*range(200)) + "199\t0"})
    with pytest.raises(InputError) as error:
        ingest_corpus("mine", "a.txt")
    assert (error.value.file, error.value.line) == ("a.txt", 800)


def test_a_worker_that_dies_is_an_error_and_no_hang():
    with pytest.raises(CorpusdxError, match="ended early"):
        list(workers.run(eval, "__import__('os')._exit(1)", [{}, {}, {}], 2))


def test_a_script_with_no_main_guard_runs_once():
    script = """
import corpusdx
from corpusdx_ingest._corpus import staging, work_units as units
staging.POOL_BYTES, units.UNIT_BYTES = 0, 1000
print("started")
corpusdx.ingest_corpus("mine", "a.txt")
"""
    write({"a.txt": abstracts(*range(100)), "script.py": script})
    environment = os.environ | {"CORPUSDX_WORKERS": "2"}
    done = subprocess.run([sys.executable, "script.py"], env=environment, capture_output=True, check=True)
    assert done.stdout.split() == [b"started"]
    assert rows("select count(*) from raw.documents") == [(100,)]


def test_kept_workers_serve_the_next_run_and_end_with_the_block():
    def ask(word):
        return set(workers.run(eval, f"{word!r}, __import__('os').getpid()", [{}] * 6, 2))

    with workers.kept():
        first = ask("first")
        started = {child.pid for child in psutil.Process().children()}
        second = ask("second")
    assert {word for word, _ in second} == {"second"}
    assert {pid for _, pid in first | second} <= started
    assert not any(psutil.pid_exists(pid) for _, pid in first)


def test_workers_of_a_failed_run_are_not_kept():
    with workers.kept():
        with pytest.raises(CorpusdxError, match="ended early"):
            list(workers.run(eval, "__import__('os')._exit(1)", [{}, {}], 2))
        assert list(workers.run(eval, "x + 1", [{"x": 1}, {"x": 2}], 2)) == [2, 3]


def test_background_calls_are_made_in_turn_and_a_failure_is_not_passed_on():
    calls = (partial(os.mkdir, "first"), partial(os.mkdir, "no/such"), partial(os.mkdir, "first/second"))
    with workers.in_background(*calls) as wait:
        wait()
        assert Path("first").is_dir()
        wait()
        wait()
        assert Path("first/second").is_dir()
