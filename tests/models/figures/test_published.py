"""The figures of Leaman, Islamaj and Lu (2026), from the real corpora."""

import csv

import pytest

import corpusdx
from support import cli, quick_build

COMPLETE = ("anatem", "bc5cdr", "craft", "jnlpba", "ncbi-disease", "nlm-chem")
NCBI_LABELS = ("SpecificDisease", "DiseaseClass", "Modifier", "CompositeMention")
# Each file's table, and its key columns there and here.
TABLES = {
    "scale": ("corpus_summary", {"corpus": "bundle"}),
    "labels": ("label_distribution", {"corpus": "bundle", "label": "label"}),
    "distributions": ("distributions", {"corpus": "bundle", "scope": "scope", "measure": "measure"}),
    "overlap": ("overlap", {name: name for name in ("left_bundle", "right_bundle", "scope", "level")}),
}
# The published count of NCBI Disease's tokens has every title twice.
CORRECTED = {
    ("scale", "ncbi-disease"): {"documents": 793, "tokens": 157_687, "annotations": 6892},
    ("distributions", "ncbi-disease", "all", "annotations_per_1000_tokens"): {"n": 793, "mean": 45.479222},
}


def assert_published(data, warehouse, file, corpus):
    table, keys = TABLES[file]
    rows = corpusdx.query(f"select * from {table} where scope = 'all'", warehouse=warehouse)
    ours = {tuple(row[column] for column in keys.values()): row for row in rows}
    with (data / "expected" / f"{file}.csv").open() as lines:
        published = {tuple(row.pop(column) for column in keys): row for row in csv.DictReader(lines)}
    published = {key: row for key, row in published.items() if key[0].split("/")[0] == corpus}
    assert published
    for key, row in published.items():
        expected = CORRECTED.get((file, *key)) or {name: float(value) for name, value in row.items()}
        assert {name: ours[key][name] for name in expected} == pytest.approx(expected, abs=1e-6), key
    if file == "labels":
        assert {key for key in ours if key[0] == corpus} == published.keys()


@pytest.mark.parametrize("corpus", COMPLETE)
@pytest.mark.parametrize("file", TABLES)
def test_recipes_give_the_published_figures(data, real_warehouse, file, corpus):
    assert_published(data, real_warehouse, file, corpus)


def bc5cdr_files(data, ending):
    return data / "corpora/bc5cdr/CDR_Data/CDR.Corpus.v010516" / f"*.{ending}"


def test_own_files_give_the_published_figures(data):
    corpora, renames = data / "corpora", [f"--label-map={label}=Disease" for label in NCBI_LABELS]
    cli("ingest", "corpus", "bc5cdr", bc5cdr_files(data, "BioC.xml"))
    cli("ingest", "corpus", "ncbi-disease", corpora / "ncbi-disease", *renames)
    cli("ingest", "corpus", "anatem", corpora / "anatem/anatem-master/original-data/standoff")
    cli("ingest", "corpus", "jnlpba", corpora / "jnlpba/jnlpba-master/standoff")
    quick_build(None, *(table for table, _ in TABLES.values()))
    for corpus in ("bc5cdr", "ncbi-disease", "anatem", "jnlpba"):
        for file in TABLES:
            assert_published(data, None, file, corpus)


def test_strict_figures_and_bioc_equals_pubtator(data):
    cli("ingest", "corpus", "bioc", bc5cdr_files(data, "BioC.xml"))
    cli("ingest", "corpus", "pubtator", bc5cdr_files(data, "PubTator.txt"))
    cli("ingest", "corpus", "ncbi", data / "corpora/ncbi-disease")
    quick_build(None, "corpus_summary", "overlap", "documents", "annotation_identifiers", convention="strict")

    summary = {row["bundle"]: row for row in corpusdx.query("from corpus_summary where scope = 'all'")}
    assert (summary["ncbi"]["documents"], summary["ncbi"]["annotations"]) == (792, 6881)
    assert summary["bioc"]["annotations"] == 28_785
    assert summary["bioc"]["identifiers_per_document"] == pytest.approx(6.816667, abs=1e-6)
    assert corpusdx.query(
        "select shared, left_size + right_size - shared as either from overlap where scope = 'all' "
        "and left_bundle = 'bioc/train' and right_bundle = 'bioc/test' and level = 'identifier'"
    ) == [{"shared": 697, "either": 1946}]
    for sql in (
        "select split, document_id, tokens from documents",
        "select split, document_id, span_start, span_end, label, link from annotations",
        "select split, identifier from annotation_identifiers",
    ):
        bioc, pubtator = (
            corpusdx.query(f"{sql} where corpus = ? order by all", [c]) for c in ("bioc", "pubtator")
        )
        assert bioc
        assert bioc == pubtator


def test_celllink_dev(real_warehouse):
    assert corpusdx.query(
        "select documents, annotations, mentions, identifiers from corpus_summary "
        "where bundle = 'celllink/dev' and scope = 'all'",
        warehouse=real_warehouse,
    ) == [{"documents": 501, "annotations": 3591, "mentions": 2203, "identifiers": 604}]
    kinds = corpusdx.query(
        "select facet, list(value order by value) as kinds from identifier_distribution "
        "where bundle = 'celllink' and scope = 'all' and facet <> 'resource' group by facet order by facet",
        warehouse=real_warehouse,
    )
    assert [row["kinds"] for row in kinds] == [["related", "separate", "single"], ["NIL", "exact", "related"]]
