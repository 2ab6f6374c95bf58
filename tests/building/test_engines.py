"""One build and one scan on each engine, from the same Parquet."""

import gzip
import json
import random
import shutil
import threading
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import corpusdx
from conftest import METADATA, OWN_FILES, RECIPES, TERMINOLOGIES
from corpusdx._base.locations import EXAMPLES
from corpusdx._freshness import Freshness
from corpusdx._models import marts
from corpusdx._publish.extracts import exported
from corpusdx._warehouse import reading
from corpusdx_ingest._files import place
from mart_differences import differences
from models.leakage.test_templates import notes
from support import cli, pubtator
from support.loading import write
from support.piles import DISGUISES, prose
from support.s3 import bucket
from support.thorough import IS_THOROUGH, only_thorough

pytestmark = pytest.mark.slow

SCRIPTS = {
    "train": [
        ("1", "[ΟΔΟΣ|Disease|D003693] οδος ΣΑΣ.\n😀 [İLAÇ|Chemical|D000082] in [IRIS|Disease|-1] Straße"),
        ("2", "[β-𝛼 blocker|Chemical|D000319]\u00a0x²\n[糖尿病|Disease|D003920|D003693] cafe\u0301 a\\b 'q'"),
        ("2", "[β-𝛼 blocker|Chemical|D000319]\u00a0x²\n[糖尿病|Disease|D003920] cafe\u0301 a\\b 'q'"),
    ],
    "test": [
        (
            "3",
            "[οδος|Disease|D003693] [iris|Disease|D007498]\n[ılaç|Chemical|D000082] [糖尿病|DISEASE|D003920]",
        ),
        ("4", "[Β\u2003𝛼 BLOCKER|Chemical|D000319] ǅ ﬁ\nÌ ① STRASSE [I\u0307LAC\u0327|Chemical|D000082]"),
        ("5", "[मधुमेह|Disease|D003920] ไข้สูง\nコーヒー"),
    ],
}
JOURNALS = """corpus,document_id,year,journal
scripts,1,2001,İLAÇ DERGİSİ
scripts,2,2002,ilaç dergisi
scripts,3,2003,ΙΑΤΡΙΚΟΣ ΤΥΠΟΣ
SCRIPTS,4,2004,Ιατρικος Τυπος
"""


class Builds(NamedTuple):
    folder: Path
    duckdb: Path
    spark: Path
    scan: dict
    listened: set


def _ingest_all_real_data(data, parquet):
    for name in RECIPES:
        cli("ingest", "corpus", name, "--from", data / "corpora" / name, "--parquet", parquet)
    for name in OWN_FILES:
        cli("ingest", "corpus", name, data / "corpora" / name, "--parquet", parquet)
    for name, files in TERMINOLOGIES.items():
        cli("ingest", "terminology", name, *(data / "terminologies" / file for file in files))
    cli("ingest", "metadata", *(data / "metadata" / file for file in METADATA))


def _ingest(data, parquet):
    """The sample with its systems, texts in several scripts, notes from templates, and real abstracts."""
    sample, cdr = EXAMPLES / "sample", data / "corpora/bc5cdr/CDR_Data"
    cli("ingest", "--project", sample, "--parquet", parquet)
    for split, documents in SCRIPTS.items():
        write({f"in/{split}.pubtator": pubtator(documents)})
        cli("ingest", "corpus", "scripts", f"in/{split}.pubtator", "--id-type", "none", "--parquet", parquet)
    rng = random.Random(0)
    texts = [*notes(rng, 1, 80, 4, 3), *(prose(name, 150) for name in DISGUISES), "Too short.", "Too short."]
    for split, own in (("train", texts[:50]), ("test", texts[50:])):
        write({f"in/notes/{split}.txt": pubtator({f"{split}{n}x": text for n, text in enumerate(own)})})
    cli("ingest", "corpus", "notes", "in/notes", "--parquet", parquet)
    write({"in/journals.csv": JOURNALS})
    cli("ingest", "metadata", "in/journals.csv")
    if IS_THOROUGH:
        _ingest_all_real_data(data, parquet)
    else:
        cli(
            "ingest",
            "corpus",
            "bc5cdr",
            cdr / "CDR.Corpus.v010516/CDR_TestSet.BioC.xml",
            "--parquet",
            parquet,
        )
    corpusdx.build(families=["scale"], tests=False, parquet=parquet)
    for name in ("tagger.pubtator", "llm-1.jsonl", "llm-2.jsonl"):
        cli("ingest", "system", name.partition(".")[0], "clinic/test", sample / "decisions" / name)
    for name in ("DNorm", "tmChem")[: 1 + IS_THOROUGH]:
        cli("ingest", "system", name, "bc5cdr/test", cdr / f"{name}.TestSet/TestSet.{name}.PubTator.txt")


def _write_pile():
    texts = [f"{prose(1)} {disguise(prose(name, 150))} {prose(2)}" for name, disguise in DISGUISES.items()]
    lines = [json.dumps({"text": text}, ensure_ascii=False) for text in texts]
    files = {
        "a b%.jsonl": "\ufeff" + "\r\n".join([*lines[:3], "", "{'text': 'broken'}", *lines[3:6]]),
        "b[1].jsonl.gz": gzip.compress("\n".join(lines[5:8]).encode()),
        "c.jsonl.zst": pa.compress("\n".join(lines[8:10]).encode(), "zstd", asbytes=True),
    }
    write(files, "in/pile")
    ids = [f"id{n}" for n in range(len(texts) - 9)]
    pq.write_table(pa.table({"doc.id": ids, "content": [None, *texts[10:]]}), "in/pile/d.parquet")


def _watch(listened, done):
    while not done.wait(2):
        for child in psutil.Process().children(recursive=True):
            with suppress(psutil.Error):
                listened.update(c.laddr.ip for c in child.net_connections() if c.status == "LISTEN")


@pytest.fixture(scope="module")
def builds(spark_data, tmp_path_factory):
    folder = tmp_path_factory.mktemp("engines")
    parquet, listened, done = "Parquet d'été 100%", set(), threading.Event()
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        _ingest(spark_data, parquet)
        corpusdx.build(families=["leakage"], tests=False)
        _write_pile()
        scan = corpusdx.check(trained_on_text="in/pile")
        shutil.copy("warehouse.duckdb", "spark.duckdb")
        corpusdx.build(tests=False)

        # In Turkish, I is the capital of a dotless i.
        patch.setenv("JAVA_TOOL_OPTIONS", "-Duser.language=tr -Duser.country=TR")
        patch.setenv("LC_ALL", "C")
        threading.Thread(target=_watch, args=(listened, done), daemon=True).start()
        try:
            cli("build", "--engine", "spark", "--no-tests", "--warehouse", "spark.duckdb")
        finally:
            done.set()
    return Builds(folder, folder / "warehouse.duckdb", folder / "spark.duckdb", scan, listened)


def test_the_marts_are_equal(builds):
    assert differences(builds.duckdb, builds.spark, marts()) == {}


def test_spark_has_the_hashes_of_duckdb(builds):
    """Else each engine's sketches would miss other pairs."""
    sql = (
        "select [one::hugeint + ? for one in shingles] as s from intermediate.int_document_groups order by s"
    )
    expected = corpusdx.query(sql, [0], warehouse=builds.duckdb)
    found = corpusdx.query(sql, [2**63], warehouse=builds.spark)
    assert len(expected) > 80 and found == expected


def test_the_compared_marts_have_rows(builds):
    names = [*marts(), "intermediate.int_crowd_members", "intermediate.int_contested_picks"]
    empty = {name for name in names if not corpusdx.query(f"from {name} limit 1", warehouse=builds.spark)}
    # These take real terminologies, or two releases of one.
    assert empty <= {"release_changes", "identifier_mappings", "mapped_coverage", "outside_category"}
    sql = "select documents, annotations from corpus_summary where bundle = 'bc5cdr/test' and scope = 'all'"
    assert corpusdx.query(sql, warehouse=builds.spark) == [{"documents": 500, "annotations": 9928}]


def test_rows_of_documents_and_annotations_stay_in_parquet(builds):
    with reading(builds.spark) as con:
        assert Freshness(con).marts() == set(marts())
        tables = con.execute("select table_name from duckdb_tables() where schema_name <> 'raw'").fetchall()
    assert ("overlap",) in tables
    assert not {("documents",), ("annotations",), ("int_documents",), ("shared_documents",)} & set(tables)


def test_spark_listens_on_loopback_and_leaves_nothing_behind(builds):
    assert builds.listened and builds.listened <= {"127.0.0.1", "::ffff:127.0.0.1", "::1"}
    ours = {"in", "warehouse.duckdb", "spark.duckdb", "Parquet d'été 100%"}
    assert {path.name for path in builds.folder.iterdir()} == ours
    assert not [child for child in psutil.Process().children(recursive=True) if child.name() == "java"]


def test_the_commands_answer_alike(builds):
    for command in (
        ["check"],
        ["leaderboard"],
        ["score", "clinic/test", EXAMPLES / "sample/decisions/llm-1.jsonl"],
    ):
        one, other = (
            cli(*command, "--warehouse", path, status=None) for path in (builds.duckdb, builds.spark)
        )
        assert one.status in (0, 1) and one[:2] == other[:2]
    cli("report", "--warehouse", builds.spark)
    assert exported(builds.spark, text=False, names=["summary"]).unbuilt == []


def test_the_scans_are_equal(builds, monkeypatch):
    warehouse = Path(shutil.copy(builds.spark, "scanned.duckdb")).absolute()
    monkeypatch.chdir(builds.folder)
    assert corpusdx.check(trained_on_text="in/pile", engine="spark", warehouse=warehouse) == builds.scan
    assert [row["share"] for row in builds.scan["documents"] if row["is_contained"]] == [1] * len(DISGUISES)
    assert [row["line"] for row in builds.scan["checks"][1]["rows"]] == [5, 1]


@only_thorough
def test_spark_builds_from_s3_and_scans_there(spark_data):
    with bucket() as address:
        write({"train.txt": pubtator({1: prose(1)}), "test.txt": pubtator({2: prose(2)})})
        cli("ingest", "corpus", "notes", "train.txt", "test.txt", "--parquet", address)
        cli("build", "--no-tests", "--parquet", address, "--warehouse", "duckdb.duckdb")
        cli("build", "--no-tests", "--parquet", address, "--engine", "spark")
        cli("report")
        for name in marts():
            sql = f"from {name} order by all"
            expected = corpusdx.query(sql, warehouse="duckdb.duckdb")
            assert corpusdx.query(sql) == [pytest.approx(row) for row in expected], name
        place(f"{address}/pile.jsonl").write_text(json.dumps({"text": prose(2)}))
        assert corpusdx.check(trained_on_text=f"{address}/pile.jsonl", engine="spark")["status"] == "fail"
