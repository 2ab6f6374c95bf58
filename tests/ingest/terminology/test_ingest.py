"""Anchors, prefixes, reloading, removal and downloads."""

import gzip
from pathlib import Path

import pytest

from corpusdx_ingest._terminology import catalogue
from support import cli
from support.building import store_project
from support.loading import rows, write
from support.terminologies import DESCRIPTORS, JARS, SUPPLEMENTARY, descriptors, obo, owl, supplementary


def ingest(*arguments, status=0):
    return cli("ingest", "terminology", *arguments, status=status).err


def branches():
    return rows("select branch, branch_name, weight from raw.branches order by 1")


def apply(project):
    write({"corpusdx.yml": project})
    store_project()


def test_anchors_change_without_the_file():
    write({"jar.obo": obo(JARS)})
    ingest("jar", "jar.obo")
    automatic = branches()
    assert automatic == [
        ("JAR:2", "lid ailment", 1.5),
        ("JAR:3", "rim ailment", 1.5),
        ("JAR:5", "base ailment", 1),
    ]
    Path("jar.obo").unlink()
    apply("terminologies: {jar: {anchors: {'jar:2': Lids, 'JAR:1': }}}")
    assert branches() == [("JAR:1", "ailment", 3.5), ("JAR:2", "Lids", 1.5)]
    apply("terminologies: {jar: {anchors: ['JAR:40']}}")
    cli("ingest")
    assert branches() == [("JAR:4", "Möller's chip", 1)]
    apply("convention: paper")
    assert branches() == automatic


def test_branches_of_one_name_are_told_apart():
    write({"jar.obo": obo(JARS)})
    ingest("jar", "jar.obo")
    apply("terminologies: {jar: {anchors: {'JAR:2': rim ailment, 'JAR:3': , 'JAR:5': }}}")
    names = [name for _, name, _ in branches()]
    assert names == ["rim ailment (JAR:2)", "rim ailment (JAR:3)", "base ailment"]


def test_an_anchor_that_is_no_live_term_is_refused_and_changes_nothing():
    write({"jar.obo": obo(JARS)})
    ingest("jar", "jar.obo")
    before = branches()
    write({"corpusdx.yml": "terminologies: {jar: {paths: jar.obo, anchors: ['JAR:2', 'JAR:7', 'JAR:8']}}"})
    assert "unknown or obsolete in jar: JAR:7, JAR:8" in ingest("jar", status=2)
    assert branches() == before


def test_the_default_anchors_follow_the_prefix_and_the_prefix_follows_the_name():
    imported = {f"GO:{number}": {} for number in range(5)}
    write({"c.obo": obo({"CL:0000540": {}, "CL:9": {"is_a": "CL:0000540"}, **imported})})
    assert "lacks" in ingest("cl-2026", "c.obo")
    assert branches() == [("CL:0000540", "neuron", 2)]
    assert "It serves GO; --prefix" in ingest("cells", "c.obo")
    assert "prefix CL." in ingest("cells", "c.obo", "--prefix", "cl")
    assert "No term of cells has the prefix PR" in ingest("cells", "c.obo", "--prefix", "PR", status=2)


def test_reloading_replaces_and_a_failure_keeps_the_old():
    name = "o'ntology {{ x }}"
    write({"jar.obo": obo(JARS)})
    ingest(name, "jar.obo")
    assert "unchanged" in ingest(name, "jar.obo")
    write({"jar.obo": obo({"JAR:1": {}}, version=None)})
    assert "release sha256:" in ingest(name, "jar.obo")
    write({"jar.obo": "[Term]\n"})
    ingest(name, "jar.obo", status=2)
    assert rows("select terminology, identifier from raw.concepts") == [(name, "JAR:1")]


def test_removal_leaves_no_row():
    write({"jar.obo": obo(JARS), "d.xml": descriptors(DESCRIPTORS)})
    ingest("jar", "jar.obo")
    assert "No supplementary records" in ingest("mesh", "d.xml")
    cli("remove", "jar")
    cli("remove", "mesh")
    tables = rows(
        "select table_name from duckdb_columns() where schema_name = 'raw' and column_name = 'terminology'"
    )
    assert len(tables) >= 10
    assert [table for (table,) in [*tables, ("inputs",), ("findings",)] if rows(f"from raw.{table}")] == []


@pytest.mark.parametrize(
    ("other", "said"),
    [(owl(JARS), "Load one release, in one format"), (descriptors(DESCRIPTORS), "cannot be one terminology")],
    ids=["twice", "mesh"],
)
def test_files_that_are_not_one_terminology_are_refused(other, said):
    write({"t/a": obo(JARS), "t/b": other})
    assert said in ingest("jar", "t", status=2)


@pytest.fixture
def served(server, monkeypatch):
    """The catalogue, with every address moved to the loopback server."""
    moved = {
        name: entry
        | {"files": [[f"{server.url}/{url.split('/', 3)[3]}" for url in urls] for urls in entry["files"]]}
        for name, entry in catalogue.catalogue().items()
    }
    monkeypatch.setattr(catalogue, "catalogue", lambda: moved)
    return server


def test_a_past_year_of_mesh_is_found_and_then_comes_from_the_cache(served):
    for stem, text in (("desc", descriptors(DESCRIPTORS)), ("supp", supplementary(SUPPLEMENTARY))):
        served.answers[f"/projects/mesh/2019/xmlmesh/{stem}2019.gz"] = [gzip.compress(text.encode())]
    assert "release 2019, 9 concepts" in ingest("mesh-then", "--year", "2019")
    assert len(served.requests) == 4
    assert "release 2019" in ingest("mesh", "--year", "2019")
    assert len(served.requests) == 4
    assert "404" in ingest("mesh", "--year", "2018", status=2)


@pytest.mark.parametrize(("year", "folder"), [(2002, "1999-2010"), (2010, "1999-2010"), (2011, "2011")])
def test_the_years_of_mesh_up_to_2010_share_a_folder(served, year, folder):
    path = f"/projects/mesh/{folder}/xmlmesh/{{}}{year}.gz"
    served.answers[path.format("desc")] = [gzip.compress(descriptors(DESCRIPTORS).encode())]
    refusal = ingest("mesh", "--year", year, status=2)
    assert f"{path.format('supp')} could not be downloaded" in refusal
    assert "Download it yourself from https://www.nlm.nih.gov/" in refusal
    served.answers[path.format("supp")] = [gzip.compress(supplementary(SUPPLEMENTARY).encode())]
    assert f"release {year}, 9 concepts" in ingest("mesh", "--year", year)


def test_an_ontology_is_downloaded_checked_and_refreshed(served):
    served.answers["/obo/cl.obo"] = [b"try later", *(obo({"CL:1": {}}, v).encode() for v in ("one", "two"))]
    assert "not a terminology" in ingest("cl", status=2)
    assert "release one" in ingest("cl")
    assert "unchanged" in ingest("cl")
    assert "release two" in ingest("cl", "--refresh")
    assert "Did you mean 'mondo'?" in ingest("mondoo", status=2)
    assert "Only MeSH" in ingest("cl", "--year", "2020", status=2)
