"""One real build on each engine, from the same Parquet."""

import shutil
import threading
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil
import pytest

import corpusdx
from corpusdx._freshness import Freshness
from corpusdx._models import marts
from corpusdx._warehouse import reading
from mart_differences import differences, shared_marts
from support import cli, pubtator

pytestmark = pytest.mark.slow

TERMINOLOGIES = {
    "mesh": ("mesh/desc2024.xml.gz", "mesh/supp2024.xml.gz"),
    "cl": ("cl/cl-simple-2026-03-26.obo.gz",),
    "chebi": ("chebi/chebi-2026-05-01-rebuilt.obo.gz",),
}
METADATA = ("craft-jats-front.tar.gz", "pubmed/pubmed20n0014.xml.gz", "eutils/efetch-nlmcatalog.xml")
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
    notices: str
    listened: set


def _ingest(data, parquet, warehouse):
    for name in ("bc5cdr", "craft"):
        cli("ingest", "corpus", name, "--from", data / "corpora" / name, "--parquet", parquet)
    for split, documents in SCRIPTS.items():
        Path(f"{split}.pubtator").write_text(pubtator(documents), encoding="utf-8")
        cli("ingest", "corpus", "scripts", f"{split}.pubtator", "--id-type", "none", "--parquet", parquet)
    for name, files in TERMINOLOGIES.items():
        paths = (data / "terminologies" / file for file in files)
        cli("ingest", "terminology", name, *paths, "--warehouse", warehouse)
    Path("journals.csv").write_text(JOURNALS, encoding="utf-8")
    paths = (data / "metadata" / file for file in METADATA)
    cli("ingest", "metadata", "journals.csv", *paths, "--warehouse", warehouse)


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
        _ingest(spark_data, parquet, "duckdb.duckdb")
        shutil.copy("duckdb.duckdb", "spark.duckdb")
        shared = {marts()[name].family for name in shared_marts()} - {"core"}
        corpusdx.build(families=sorted(shared), tests=False, parquet=parquet, warehouse="duckdb.duckdb")

        # In Turkish, I is the capital of a dotless i.
        patch.setenv("JAVA_TOOL_OPTIONS", "-Duser.language=tr -Duser.country=TR")
        patch.setenv("LC_ALL", "C")
        threading.Thread(target=_watch, args=(listened, done), daemon=True).start()
        try:
            options = ("--parquet", parquet, "--warehouse", "spark.duckdb")
            notices = cli("build", "--engine", "spark", "--no-tests", *options).err
        finally:
            done.set()
    return Builds(folder, folder / "duckdb.duckdb", folder / "spark.duckdb", notices, listened)


def test_the_marts_are_equal(builds):
    assert differences(builds.duckdb, builds.spark, shared_marts()) == {}


def test_the_compared_marts_have_rows(builds):
    empty = {
        name for name in shared_marts() if not corpusdx.query(f"from {name} limit 1", warehouse=builds.spark)
    }
    # These take two releases of a terminology, or cross-references between two.
    assert empty <= {"release_changes", "identifier_mappings", "mapped_coverage"}
    sql = "select documents, annotations from corpus_summary where bundle = 'bc5cdr' and scope = 'all'"
    assert corpusdx.query(sql, warehouse=builds.spark) == [{"documents": 1500, "annotations": 29271}]


def test_rows_of_documents_and_annotations_stay_in_parquet(builds):
    with reading(builds.spark) as con:
        assert Freshness(con).marts() == set(shared_marts())
        columns = """select distinct schema_name || '.' || table_name from duckdb_columns()
            semi join duckdb_tables() using (table_oid) where column_name = 'document_key'"""
        assert con.execute(columns).fetchall() == []


def test_spark_listens_on_loopback_and_leaves_nothing_behind(builds):
    assert builds.listened and builds.listened <= {"127.0.0.1", "::ffff:127.0.0.1", "::1"}
    ours = {"train.pubtator", "test.pubtator", "journals.csv", "duckdb.duckdb", "spark.duckdb"}
    assert {path.name for path in builds.folder.iterdir()} == {*ours, "Parquet d'été 100%"}
    assert not [child for child in psutil.Process().children(recursive=True) if child.name() == "java"]


def test_report_and_export_work_and_all_name_what_spark_left_out(builds):
    where = ("--warehouse", builds.spark)
    cli("export", "out", "--table", "overlap", "--table", "documents", "--format", "csv", *where)
    assert len(Path("out/documents.csv").read_text(encoding="utf-8").splitlines()) == 1 + 1500 + 97 + 6
    assert "DuckDB alone: leakage and audit" in builds.notices
    cli("report", *where)
    assert "The leakage family runs on DuckDB alone" in Path("report.html").read_text(encoding="utf-8")
    assert "leakage family runs on DuckDB alone" in cli("check", *where, status=2).err
    assert "audit family runs on DuckDB alone" in cli("query", "from evidence", *where, status=2).err
