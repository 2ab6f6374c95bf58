"""Mental disorders lie outside MeSH's category C, and are diseases all the same."""

from support import cli, pubtator, quick_build
from support.loading import rows, write
from support.terminologies import descriptors, supplementary


def test_a_mental_disorder_is_no_finding_as_a_disease_but_is_one_as_a_chemical():
    marked = (
        "[dread|Disease|D900001], [lid dread|Disease|C900001], [whim|Disease|D900002]\n"
        "[fright|Chemical|D900001], [zinc|Disease|D900003]"
    )
    trees = {"D900001": ("Dread", "F03.100"), "D900002": ("Whim", "F01.100"), "D900003": ("Zinc", "D01")}
    write(
        {
            "train.txt": pubtator({"1": marked}),
            "mesh/desc.xml": descriptors(trees),
            "mesh/supp.xml": supplementary({"C900001": ("lid dread", "D900001")}),
        }
    )
    cli("ingest", "corpus", "moods", "train.txt")
    cli("ingest", "terminology", "mesh", "mesh")
    quick_build("warehouse.duckdb", "audit_candidates", "outside_category")
    sql = "select mention from audit_candidates where kind = 'wrong_category' order by mention"
    assert rows(sql) == [("fright",), ("whim",), ("zinc",)]
    sql = "select branch, corpus_share from outside_category where (bundle, scope) = ('moods', 'disease')"
    assert dict(rows(sql)) == {"F03": 0.5, "F01": 0.25, "D01": 0.25}
