"""The real terminologies, and the published figures."""

import csv
import shutil

import pytest
from pytest import approx

from corpusdx_ingest._terminology import pronto_reader
from support import cli, quick_build
from support.loading import rows


def test_every_published_mesh_branch(data, real_warehouse):
    columns = "bundle, scope, terminology, branch, total_uses, corpus_share, terminology_share"
    sql = f"select {columns} from branch_coverage"
    ours = {row[:4]: row[4:] for row in rows(sql, real_warehouse)}
    with (data / "expected" / "mesh-branches.csv").open() as stream:
        _, *published = csv.reader(stream)
    assert len(published) == 38
    for row in published:
        assert ours[tuple(row[:4])] == approx(tuple(map(float, row[4:])), abs=1e-5), row

    def share(*key):
        return round(100 * ours[key[0], key[1], "mesh", key[2]][1], 2)

    assert (
        max(share(*key[:2], key[3]) for key in ours if key[:3] == ("ncbi-disease", "disease", "mesh"))
        == 22.85
    )
    assert share("ncbi-disease", "disease", "C16") == 22.85
    assert [share("nlm-chem", "chemical", branch) for branch in ("D02", "D01", "D12")] == [
        27.65,
        18.22,
        12.34,
    ]


def resolution(terminology, warehouse):
    sql = "select status, identifiers from resolution_summary where bundle = 'craft' and scope = 'all'"
    return dict(rows(f"{sql} and terminology = '{terminology}' and uses > 0", warehouse))


def test_craft_against_new_releases(real_warehouse):
    assert resolution("cl", real_warehouse) == {"current": 279, "replaced": 5, "obsolete": 1}
    assert resolution("chebi", real_warehouse) == {"current": 586, "alternative": 1}
    assert resolution("mondo", real_warehouse) == {"current": 314, "replaced": 6, "obsolete": 5}
    assert rows(
        "select terminology, concepts, obsolete_concepts from terminologies where kind <> 'mesh' order by 1",
        real_warehouse,
    ) == [
        ("chebi", 205_871, 567),
        ("cl", 3_529, 205),
        ("mondo", 31_884, 3_894),
    ]


def test_craft_against_old_releases(data, real_raw):
    shutil.copy(real_raw, "warehouse.duckdb")
    cli("ingest", "terminology", "cl-craft", data / "terminologies/cl/cl-craft.obo.gz")
    cli("ingest", "terminology", "chebi-105", data / "terminologies/chebi/chebi-105.obo.gz")
    quick_build("warehouse.duckdb", "resolution_summary", "terminologies")
    assert resolution("cl-craft", None) == {"current": 285}
    assert resolution("chebi-105", None) == {"current": 528, "unknown": 59}
    sql = "select concepts, obsolete_concepts from terminologies where not is_latest order by 1"
    assert rows(sql) == [(2_164, 96), (41_136, 37)]


@pytest.mark.parametrize(
    ("file", "concepts"),
    [
        ("cl/cl-craft-extensions.obo.gz", 2_169),
        ("mondo/mondo-fragment.obo", 52),
        ("doid/doid-2016.obo.gz", 9_344),
        ("doid/DO_cancer_slim.obo.gz", 730),
        ("mesh/desc-sample.xml", 18),
        ("mesh/supp-sample.xml", 19),
    ],
)
def test_term_counts(data, file, concepts):
    cli("ingest", "terminology", "t", data / "terminologies" / file)
    assert rows("select count(*) from raw.concepts") == [(concepts,)]


@pytest.mark.parametrize(
    "file",
    [
        "cl/cl-simple-2026-03-26.obo.gz",
        "cl/general_cell_types_upper_slim.owl.gz",
        "cl/general_cell_types_upper_slim.json.gz",
        "doid/DO_cancer_slim.obo.gz",
    ],
)
def test_pronto_reads_the_releases_that_it_can(data, file, monkeypatch):
    read, answers = pronto_reader.read, []
    monkeypatch.setattr(pronto_reader, "read", lambda *given: answers.append(read(*given)) or answers[-1])
    cli("ingest", "terminology", "t", data / "terminologies" / file)
    assert rows("select count(*) from raw.concepts") == [(len(answers[0]),)]


def test_the_cl_slim_is_the_same_in_three_formats(data):
    loaded = []
    for form in ("obo", "owl", "json"):
        cli("ingest", "terminology", "cl", data / f"terminologies/cl/general_cell_types_upper_slim.{form}.gz")
        tables = ("concept_parents", "concept_synonyms", "concept_redirects", "concept_branches")
        concepts = rows("select * exclude (file, line) from raw.concepts order by all")
        loaded.append(
            [concepts, *(rows(f"select distinct * from raw.{table} order by all") for table in tables)]
        )
    assert len(loaded[0][0]) == 713
    assert all(loaded[0])
    assert loaded[0] == loaded[1] == loaded[2]
