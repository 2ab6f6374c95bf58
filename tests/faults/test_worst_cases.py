"""Inputs on which anything quadratic would break a cap on memory and processor time."""

import json
import random
from pathlib import Path

import pytest

from faults.material import words
from faults.processes import capped, linux_only, run
from support import pubtator
from support.loading import rows, write
from support.terminologies import obo
from support.thorough import only_thorough

pytestmark = [pytest.mark.slow, linux_only]

# Several times what linear work takes. Pairs of 100,000 annotations are 10^10, and of 10,000 links 10^8.
CAP = {"megabytes": 2000, "cpu_seconds": 120}


def ingest_build_and_report(settings):
    """The build replays the compiled models, as dbt's own cost does not depend on the input."""
    Path("corpusdx.yml").write_text(json.dumps(settings))
    code = f"""
import sys; sys.path.insert(0, {str(Path(__file__).parents[1])!r})
import corpusdx, support
corpusdx.ingest()
support.quick_build("warehouse.duckdb", project="corpusdx.yml")
"""
    run("report", command=capped(code, **CAP))
    assert Path("report.html").stat().st_size < 30 * 2**20


def summary(bundle, columns, scope="all"):
    (row,) = rows(f"select {columns} from corpus_summary where bundle = '{bundle}' and scope = '{scope}'")
    return row


def shared(level):
    return rows(
        f"select shared from overlap where scope = 'all' and level = '{level}' and right_bundle like '%test'"
    )


def test_one_document_with_100_000_annotations():
    def document(first):
        marks = (f"[jar {n % 20_000}|Disease|D{n % 5000:06}]" for n in range(first, first + 100_000))
        return pubtator({first + 1: "Jars\n" + " and ".join(marks)})

    write({"one/train.txt": document(0), "one/test.txt": document(7)})
    ingest_build_and_report({"corpora": {"one": {"paths": "one"}}})
    assert summary("one/test", "documents, annotations, mentions, identifiers") == (1, 100_000, 20_000, 5000)
    assert rows("select distinct seen_rate from overlap where scope = 'all'") == [(1,)]


@only_thorough
def test_one_mention_with_10_000_links():
    def documents(first):
        return pubtator({n: f"Case {n}\n[jar|Disease|JAR:{n}]" for n in range(first, first + 10_000)})

    joined = pubtator({1: "Jars\n[jar|Disease|" + ",".join(f"JAR:{n}" for n in range(1, 1001)) + "]"})
    terms = {f"JAR:{n}": {"name": "jar", "is_a": f"JAR:{n // 30}"} for n in range(1, 15_001)}
    write({"many/train.txt": documents(1), "many/test.txt": documents(5001)})
    write(
        {
            "joined/train.txt": joined,
            "joined/test.txt": joined,
            "jar.obo": obo({"JAR:0": {"name": "a"}, **terms}),
        }
    )
    corpora = {name: {"paths": name} for name in ("many", "joined")}
    ingest_build_and_report({"corpora": corpora, "terminologies": {"jar": {"paths": "jar.obo"}}})
    assert summary("many/test", "mentions, identifiers, ambiguity") == (1, 10_000, 10_000)
    assert summary("joined/test", "annotations, identifiers") == (1, 1000)
    assert sorted(shared("identifier")) == [(1000,), (5000,)]


def test_5000_identical_documents():
    text = f"[Gout|Disease|D006073] in cooks\n{words(random.Random(0), 80)}"
    write({"same/train.txt": pubtator(dict.fromkeys(range(1, 2501), text))})
    write({"same/test.txt": pubtator(dict.fromkeys(range(2501, 5001), text))})
    ingest_build_and_report({"corpora": {"same": {"paths": "same"}}})
    assert summary("same", "documents, annotations, mentions") == (5000, 5000, 1)
    leakage = "select shared, share from leakage_matrix where left_bundle = 'same/train'"
    assert rows(f"{leakage} and right_bundle = 'same/test'") == [(2500, 1)]


@only_thorough
def test_50_000_brat_files():
    rng = random.Random(0)
    for split, numbers in (("train", range(20_000)), ("test", range(20_000, 25_000))):
        Path("brat", split).mkdir(parents=True)
        for n in numbers:
            Path("brat", split, f"d{n}.txt").write_text(f"jar{n % 1000:03} {words(rng, 8)}")
            Path("brat", split, f"d{n}.ann").write_text(f"T1\tDisease 0 6\tjar{n % 1000:03}\n")
    ingest_build_and_report({"corpora": {"brat": {"paths": "brat"}}})
    assert summary("brat", "documents, tokens, annotations, mentions") == (25_000, 225_000, 25_000, 1000)


@only_thorough
def test_30_corpora_with_20_scopes():
    rng, names = random.Random(0), [f"c{number}" for number in range(30)]
    marks = " ".join(f"[jar {n}|L{n}|D{n:06}]" for n in range(20))
    for number, name in enumerate(names):
        for split, first in (("train", 100), ("dev", 200), ("test", 300)):
            ids = range(number * 1000 + first, number * 1000 + first + 5)
            write({f"{name}/{split}.txt": pubtator({n: f"{marks}\n{words(rng, 200)}" for n in ids})})
    scopes = {f"s{n}": {"labels": [f"L{label}" for label in range(n + 1)]} for n in range(20)}
    ingest_build_and_report({"corpora": {name: {"paths": name} for name in names}, "scopes": scopes})
    sql = "select scope, annotations, count(*) from corpus_summary where scope ~ 's[0-9]+' and documents = 15"
    assert set(rows(f"{sql} group by all")) == {(f"s{n}", 15 * (n + 1), 30) for n in range(20)}
