import random
from pathlib import Path

import pytest

import corpusdx
from models.leakage.texts import all_pairs, edited, jaccard, recall, shingles
from support import cli, quick_build
from support.cache import INGEST, MODELS, cached

IN_BOTH = "98230439 98282480 98295832 98305722 98322350 98325368 98339383 98349401 98362153 98374270"
PROJECT = """
bundles:
  ncbi-all: [ncbi-disease/train, ncbi-disease/dev]
  bc5cdr-all: [bc5cdr/train, bc5cdr/dev]
comparisons:
  both: [{left: ncbi-all, right: ncbi-disease/test}, {left: bc5cdr-all, right: bc5cdr/test}]
"""
CELL = "where left_bundle = ? and right_bundle = ? and scope = 'disease'"
MARTS = ("novelty", "refined_test_set", "lookup_baseline")


def pubtator_files(data):
    folder = data / "corpora/bc5cdr/CDR_Data/CDR.Corpus.v010516"
    return [folder / f"CDR_{name}Set.PubTator.txt" for name in ("Training", "Development", "Test")]


@pytest.fixture(scope="module")
def real(data):
    def make(path):
        for name in ("anatem", "bc5cdr", "jnlpba", "ncbi-disease"):
            cli("ingest", "corpus", name, "--from", data / "corpora" / name, "--warehouse", path)
        cli("ingest", "corpus", "biored", data / "corpora/biored", "--warehouse", path)
        project = path.with_name("corpusdx.yml")
        project.write_text(PROJECT)
        marts = (
            "corpora",
            "document_identities",
            "documents",
            "findings",
            "leakage_matrix",
            "shared_documents",
        )
        quick_build(path, *MARTS, *marts, project=project)

    return cached("leakage.duckdb", (*INGEST, *MODELS, "tests/models/leakage/test_real_corpora.py"), make)


def tuples(sql, warehouse, *parameters):
    return [tuple(row.values()) for row in corpusdx.query(sql, parameters, warehouse=warehouse)]


def novelty(left, right, warehouse):
    strata = tuples(f"select annotations from novelty {CELL} order by stratum_order", warehouse, left, right)
    [(refined,)] = tuples(f"select count(*) from refined_test_set {CELL}", warehouse, left, right)
    return [count for (count,) in strata], refined


def test_novelty(real):
    assert novelty("ncbi-disease/train", "ncbi-disease/test", real)[0] == [599, 196, 165]
    assert novelty("ncbi-all", "ncbi-disease/test", real) == ([626, 184, 150], 218)
    assert novelty("bc5cdr/train", "bc5cdr/test", real)[0] == [2807, 922, 695]
    assert novelty("bc5cdr-all", "bc5cdr/test", real) == ([3221, 755, 448], 684)
    sql = f"select correct, annotations from lookup_baseline {CELL}"
    assert tuples(sql, real, "ncbi-disease/train", "ncbi-disease/test") == [(588, 960)]


def test_pubtator_under_strict_gives_the_novelty_of_bioc_under_paper(real, data):
    cli("ingest", "corpus", "bc5cdr", *pubtator_files(data))
    own = quick_build(Path("warehouse.duckdb"), *MARTS, convention="strict")
    for mart in MARTS:
        sql = f"select * exclude (convention) from {mart} where left_bundle like 'bc5cdr/%' order by all"
        assert tuples(sql, own) == tuples(sql, real)


def test_shared_documents(real):
    matrix = {
        (left, right): count
        for left, right, count in tuples("select left_bundle, right_bundle, shared from leakage_matrix", real)
    }
    assert matrix["jnlpba/train", "jnlpba/test"] == 10
    assert [matrix[f"bc5cdr/{split}", "biored/test"] for split in ("train", "dev", "test")] == [10, 11, 13]
    assert matrix["biored/train", "bc5cdr/test"] == 69

    pairs = """
        from shared_documents
        inner join documents as one on left_document_key = one.document_key
        inner join documents as other on right_document_key = other.document_key
    """
    repeats = f"""
        select left_bundle, count(*), count(*) filter (similarity < 1) {pairs}
        where left_bundle = right_bundle and one.pmid = other.pmid and left_document_key < right_document_key
        group by all order by all
    """
    assert tuples(repeats, real) == [
        ("jnlpba/test", 2, 1),
        ("jnlpba/train", 1, 0),
        ("ncbi-disease/train", 1, 0),
    ]
    similar = f"""
        select left_bundle, left_document_id, right_bundle, right_document_id, round(similarity, 3) {pairs}
        where one.pmid <> other.pmid and left_document_id > right_document_id order by all
    """
    assert tuples(similar, real) == [
        ("bc5cdr/dev", "19370593", "bc5cdr/test", "16034922", 0.318),
        ("jnlpba/train", "94249033", "jnlpba/train", "93246027", 0.376),
    ]


def test_the_gate(real):
    failed = cli("check", "jnlpba", "--warehouse", real, status=1).out.partition("FAIL")[2]
    assert [line.split()[1] for line in failed.splitlines() if "same_id" in line] == IN_BOTH.split()
    assert "8528200" in cli("check", "ncbi-disease", "--warehouse", real).out.partition("WARN")[2]
    for corpus in ("bc5cdr", "anatem"):
        cli("check", corpus, "--warehouse", real)


def test_recall_on_planted_edits_of_real_abstracts(build, data):
    generator = random.Random(0)
    lines = [line.split("|", 2) for file in pubtator_files(data) for line in file.read_text().splitlines()]
    texts = {f"d{line[0]}x": line[2].replace("|", " ") for line in lines if line[1:2] == ["a"]}
    texts |= {f"{name}y": edited(text, generator) for name, text in texts.items()}
    build({"a": {"train": texts}})
    rows = tuples("select left_document_id, right_document_id, similarity from shared_documents", None)
    found = {(one, other): similarity for one, other, similarity in rows}
    for (one, other), similarity in found.items():
        assert similarity == jaccard(shingles(texts[one]), shingles(texts[other]))
    expected = all_pairs(texts)
    for low, high, least in ((0.5, 2, 0.99), (0.3, 0.5, 0.95), (0.3, 0.35, 0.95)):
        hits, planted = recall(expected, found, low, high)
        print(f"{low} to {min(high, 1)}: {hits} of {planted}")
        assert planted > 25
        assert hits >= least * planted
