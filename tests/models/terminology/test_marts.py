"""The figures of a tiny warehouse, each worked out by hand."""

import pytest
from pytest import approx

import corpusdx
from corpusdx._models import marts
from corpusdx._query import cookbook
from support import cli, pubtator, quick_build
from support.loading import rows, write
from support.terminologies import DESCRIPTORS, JARS, SUPPLEMENTARY, descriptors, obo, supplementary

EARLIER = {term: tags for term, tags in JARS.items() if term != "JAR:3"} | {
    "JAR:2": {"name": "lid trouble", "is_a": "JAR:1"},
    "JAR:4": {"name": "chip", "is_a": "JAR:2"},
    "JAR:6": {"name": "old chip", "is_a": "JAR:1"},
    "JAR:7": {"name": "vapours", "is_a": "JAR:1"},
    "JAR:40": {"name": "nick", "is_a": "JAR:1"},
    "JAR:99": {"name": "slip", "is_a": "JAR:1"},
}
PROJECT = """
corpora: {jars: {paths: jars}, meshed: {paths: meshed.txt}}
scopes:
  mood: {labels: [Disease], mesh_category: F}
terminologies:
  jar: {paths: jar.obo}
  jar-then: {paths: earlier.obo}
  mesh: {paths: "*.xml"}
"""


def marked(links):
    return " ".join(f"[x|Disease|{link}]" for link in links.split()) + "\nNo more."


@pytest.fixture(scope="module")
def warehouse(tmp_path_factory):
    folder = tmp_path_factory.mktemp("jars")
    files = {
        "corpusdx.yml": PROJECT,
        "jar.obo": obo(JARS),
        "earlier.obo": obo(EARLIER, "2020-01-01"),
        "desc.xml": descriptors(DESCRIPTORS),
        "supp.xml": supplementary(SUPPLEMENTARY),
        "jars/train.txt": pubtator({"1": marked("JAR:2 JAR:2 JAR:4 JAR:40 JAR:6 JAR:7 JAR:99 JAR:1 -1")}),
        "jars/test.txt": pubtator({"2": marked("JAR:3 JAR:3")}),
        "meshed.txt": pubtator({"3": marked("D900003 C900001 D900001 D900004 D900099 OMIM:900002")}),
    }
    write(files, folder)
    cli("ingest", "--project", folder, "--warehouse", folder / "w.duckdb")
    ours = [mart.name for mart in marts().values() if mart.family == "terminology"]
    return quick_build(folder / "w.duckdb", *ours, project=folder)


@pytest.fixture
def figures(warehouse):
    def figures(columns, mart, bundle, terminology, scope="disease"):
        where = f"bundle = '{bundle}' and terminology = '{terminology}' and scope = '{scope}'"
        return [
            approx(row) for row in rows(f"select {columns} from {mart} where {where} order by all", warehouse)
        ]

    return figures


def test_the_marts_have_the_columns_that_their_yaml_promises(warehouse):
    for mart in marts().values():
        if mart.family == "terminology":
            built = [(name, kind.lower()) for name, kind, *_ in rows(f"describe {mart.name}", warehouse)]
            assert built == [(column.name, column.data_type) for column in mart.columns], mart.name


def test_ontology_coverage_resolves_first_and_keeps_the_unresolved_in_the_denominator(figures):
    columns = "branch, branch_name, uses, total_uses, concepts, corpus_share, terminology_share"
    assert figures(columns, "branch_coverage", "jars/train", "jar") == [
        ("JAR:2", "lid ailment", 3.5, 8, 2, 3.5 / 8, 1),
        ("JAR:3", "rim ailment", 1.5, 8, 1, 1.5 / 8, 0.5 / 1.5),
        ("JAR:5", "base ailment", 0, 8, 0, 0, 0),
    ]
    columns = "uses, identifiers, concepts, tested_branches, placed_share, unplaced_share, unresolved_share"
    assert figures(columns, "terminology_summary", "jars/train", "jar") == [(8, 7, 3, 2, 5 / 8, 1 / 8, 2 / 8)]
    assert figures(columns, "terminology_summary", "jars/test", "jar") == [(2, 1, 1, 1, 1, 0, 0)]
    assert figures("branch, rank, concept, uses", "branch_concepts", "jars/train", "jar") == [
        ("JAR:2", 1, "JAR:2", 2),
        ("JAR:2", 2, "JAR:4", 1.5),
        ("JAR:3", 1, "JAR:4", 1.5),
    ]


def test_a_corpus_without_the_prefix_has_no_figures(figures):
    assert figures("1", "branch_coverage", "meshed", "jar") == []
    assert figures("1", "terminology_summary", "jars", "mesh") == []


def test_resolution(figures):
    assert figures(
        "identifier, status, concept, name, uses", "identifier_resolution", "jars/train", "jar"
    ) == [
        ("JAR:1", "current", "JAR:1", "ailment", 1),
        ("JAR:2", "current", "JAR:2", "lid ailment", 2),
        ("JAR:4", "current", "JAR:4", "Möller's chip", 1),
        ("JAR:40", "alternative", "JAR:4", "Möller's chip", 1),
        ("JAR:6", "replaced", "JAR:4", "Möller's chip", 1),
        ("JAR:7", "obsolete", None, "vapours", 1),
        ("JAR:99", "unknown", None, None, 1),
    ]
    assert figures("status, identifiers, uses, share", "resolution_summary", "meshed", "mesh") == [
        ("alternative", 0, 0, 0),
        ("current", 4, 4, 0.8),
        ("obsolete", 0, 0, 0),
        ("replaced", 0, 0, 0),
        ("unknown", 1, 1, 0.2),
    ]
    outside = "(from identifier_resolution where not is_in_category)"
    assert figures("identifier, mesh_categories", outside, "meshed", "mesh") == [("MESH:D900004", "F")]


def test_mesh_is_held_to_the_category_of_the_scope(figures):
    columns = "branch, uses, corpus_share, terminology_share"
    # Chip is 2/3 C01 and 1/3 C02. Möller chip is half Chip and half C02, as Moods lies outside C.
    assert figures(columns, "branch_coverage", "meshed", "mesh") == [
        ("C01", 2, 2 / 5, 2 / 3),
        ("C02", 1, 1 / 5, 1 / 2),
        ("C03", 0, 0, 0),
    ]
    assert figures(columns, "branch_coverage", "meshed", "mesh", "mood") == [("F01", 3, 3 / 5, 3 / 4)]
    assert figures("branch, uses * 12", "branch_coverage", "meshed", "mesh", "all") == [
        ("C01", 20),
        ("C02", 8),
        ("C03", 0),
        ("F01", 20),
    ]


def test_the_weight_outside_the_category_is_shown_by_branch(figures):
    columns = "mesh_category, branch, branch_name, uses, concepts, corpus_share"
    # Chip has a tree number under F01 too, but its weight is all placed in C.
    assert figures(columns, "outside_category", "meshed", "mesh") == [("C", "F01", "Moods", 1, 1, 1 / 5)]
    assert figures(columns, "outside_category", "meshed", "mesh", "mood") == [
        ("F", "C01", "Lid Ailments", 1, 1, 1 / 5)
    ]
    assert figures("1", "outside_category", "meshed", "mesh", "all") == []
    columns = "placed_share, outside_category_share, unresolved_share"
    assert figures(columns, "terminology_summary", "meshed", "mesh") == [(3 / 5, 1 / 5, 1 / 5)]
    for cell in (("meshed", "mesh", "all"), ("jars", "jar")):
        assert figures("outside_category_share", "terminology_summary", *cell) == [(None,)]


def test_depth(figures):
    columns = "depth, uses, share, terminology_share"
    assert figures(columns, "depth_distribution", "jars/test", "jar") == [
        (1, 0, 0, 0.2),
        (2, 2, 1, 0.6),
        (3, 0, 0, 0.2),
    ]
    # Möller chip is 2/3 at depth 1 and 1/3 at depth 2. Category C holds it and five descriptors.
    assert figures(columns, "depth_distribution", "meshed", "mesh") == [
        (1, 8 / 3, 2 / 3, 11 / 18),
        (2, 4 / 3, 1 / 3, 7 / 18),
    ]
    means = figures("mean_depth, terminology_mean_depth", "terminology_summary", "meshed", "mesh")
    assert means == [(4 / 3, 25 / 18)]


def test_vocabularies_meet_on_one_map(figures):
    columns = "branch, uses, total_uses, mapped_share"
    assert figures(columns, "mapped_coverage", "meshed", "jar") == [
        ("JAR:2", 0.5, 6, 2 / 6),
        ("JAR:3", 1.5, 6, 2 / 6),
        ("JAR:5", 0, 6, 2 / 6),
    ]
    assert figures(columns, "mapped_coverage", "jars", "jar")[0] == ("JAR:2", 3.5, 10, 0.8)
    assert figures("1", "mapped_coverage", "jars", "jar-then") == []
    assert figures("count(*), count(concept)", "identifier_mappings", "meshed", "jar") == [(7, 3)]


def test_changes_between_releases(warehouse):
    sql = "select old_terminology, identifier, change from release_changes"
    changes = rows(f"{sql} where bundle = 'jars' and scope = 'all'", warehouse)
    assert {old for old, *_ in changes} == {"jar-then"}
    assert {identifier: change for _, identifier, change in changes} == {
        "JAR:2": "renamed",
        "JAR:3": "added",
        "JAR:4": "moved",
        "JAR:40": "merged",
        "JAR:6": "replaced",
        "JAR:7": "obsoleted",
        "JAR:99": "removed",
    }
    assert rows("select terminology from terminologies where not is_latest", warehouse) == [("jar-then",)]


def test_a_change_in_any_of_several_successors_is_a_redirection():
    def release(successors, date):
        split = {"is_obsolete": "true", "replaced_by": "J:1 J:2"}
        live = {term: {} for term in ("J:1", "J:2", "J:3")}
        return obo(live | {"J:8": split, "J:9": split | {"replaced_by": successors}}, date)

    write({"a.obo": release("J:1 J:2", "2020-01-01"), "b.obo": release("J:1 J:3", "2021-01-01")})
    write({"c.txt": pubtator({"1": marked("J:1 J:8 J:9")})})
    cli("ingest", "corpus", "c", "c.txt")
    for name in "ab":
        cli("ingest", "terminology", name, f"{name}.obo")
    quick_build("warehouse.duckdb", "release_changes")
    assert rows("select distinct identifier, change from release_changes") == [("J:9", "redirected")]


def test_the_concepts_under_a_branch_and_their_parents(warehouse):
    under = rows("select identifier from concept_branches where branch = 'C02' order by 1", warehouse)
    assert under == [("MESH:C900001",), ("MESH:D900002",), ("MESH:D900003",)]
    parents = rows(
        "select parent from concept_parents where identifier = 'MESH:D900003' order by 1", warehouse
    )
    assert parents == [("MESH:D900004",), ("MESH:D900007",)]


def test_untested_branches_are_those_of_the_headline_pair_unless_it_is_blind():
    texts = {"train": marked("JAR:2 JAR:3"), "one": marked("JAR:2"), "nil": marked("-1"), "bare": "No\nmore."}
    write({f"{name}.txt": pubtator({"1": text}) for name, text in texts.items()} | {"jar.obo": obo(JARS)})
    tested = {"a": "test=one", "b": "Test-B=one", "c": "dev=one", "d": "test=nil", "e": "test=bare"}
    for corpus, split in tested.items():
        cli("ingest", "corpus", corpus, "train=train.txt", f"{split}.txt")
    cli("ingest", "terminology", "jar", "jar.obo")
    quick_build("warehouse.duckdb", "branch_coverage", "comparisons", "identifier_distribution")
    found = [
        (row["corpus"], row["branch"]) for row in corpusdx.query("untested_branches") if row["scope"] == "all"
    ]
    assert found == [("a", "JAR:3"), ("b", "JAR:3"), ("c", "JAR:3")]


def test_a_cookbook_query_that_names_a_terminology_names_its_release(sample_warehouse):
    columns = {name: corpusdx.query(name, warehouse=sample_warehouse)[0].keys() for name in cookbook()}
    named = {name: "release" in found for name, found in columns.items() if "terminology" in found}
    assert len(named) >= 4 and all(named.values()), named
