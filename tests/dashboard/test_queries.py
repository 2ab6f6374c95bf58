"""The queries behind the report, and the figures that they work out beyond the marts."""

import math
from collections import Counter
from pathlib import Path

import pytest

import corpusdx
from corpusdx._models import marts
from corpusdx._publish.extract_queries import queries
from corpusdx._publish.extracts import exported
from corpusdx._publish.leaderboards import with_intervals_and_floor
from corpusdx._warehouse.opening import reading
from corpusdx_dashboard import card_extracts
from corpusdx_dashboard._layout import complete, panels, read
from corpusdx_dashboard._sentences import sentences
from dashboard.warehouses import CORPUS
from support import cli, pubtator, quick_build
from support.loading import write


@pytest.fixture(scope="module")
def sample(sample_warehouse):
    return exported(sample_warehouse, text=True)


def test_every_query_is_shown_and_has_the_fields_shown(invented):
    sample = with_intervals_and_floor(exported(invented("telling"), text=True), invented("telling"))
    shown = [*panels(), *(complete(*item) for item in read("card").items())]
    assert {panel["extract"] for panel in shown} | card_extracts() == set(queries())
    ids = [panel["id"] for panel in panels()]
    assert len(ids) == len(set(ids))
    for panel in shown:
        columns = [*panel["columns"], *panel["choose"], *panel["narrow"]]
        assert {c["field"] for c in columns} <= {*sample.extracts[panel["extract"]].columns, "pair"}, panel[
            "id"
        ]
        assert all("title" in c and c.get("behind", ids[0]) in ids for c in columns), panel["id"]
    assert {sentence["panel"] for sentence in read("sentences").values()} <= set(ids)


def test_an_extract_that_names_a_terminology_names_its_release(sample):
    for name, extract in sample.extracts.items():
        wanted = {c.replace("terminology", "release") for c in extract.columns if c.endswith("terminology")}
        assert wanted <= set(extract.columns), name


def test_changes_between_releases_carry_both(invented):
    corpusdx.figures("out", formats=["markdown"], warehouse=invented("awkward"))
    assert "Release: jars-old 2025-01-01, jars 2026-02-03" in Path("out/release-changes.md").read_text(
        "utf-8"
    )


def test_freshness_is_checked_for_every_table_that_a_query_reads():
    for name, query in queries().items():
        assert query.tables & marts().keys(), name
        assert not any(f"{schema}." in query.sql for schema in ("raw", "staging", "intermediate")), name


def test_a_cap_never_mixes_what_the_reader_chooses_between(sample):
    for panel in [*panels(), *(complete(*item) for item in read("card").items())]:
        query = queries()[panel["extract"]]
        if query.cap:
            fields = {column["field"] for column in (*panel["choose"], *panel["narrow"])} | set(
                panel["where"]
            )
            fields |= {"scope"} & set(sample.extracts[panel["extract"]].columns)
            assert fields - {"pair"} <= set(query.groups.split(", ")), panel["id"]


def check_that_no_tie_decides_a_cap(warehouse):
    with reading(warehouse) as con:
        for name, query in queries().items():
            if query.cap:
                order = f"partition by {query.groups} order by {query.order}"
                rows = f"select distinct * from ({query.sql})"
                places = f"select {query.groups}, rank() over ({order}) from ({rows})"
                ties = con.execute(f"from ({places}) select *, count(*) group by all having count(*) > 1")
                assert ties.fetchall() == [], name


def test_no_tie_decides_a_cap(sample_warehouse, invented):
    for warehouse in (sample_warehouse, invented("awkward"), invented("telling")):
        check_that_no_tie_decides_a_cap(warehouse)


def test_the_short_cut_to_the_first_rows_gives_the_same_rows(sample_warehouse, invented):
    for warehouse in (sample_warehouse, invented("awkward")):
        with reading(warehouse) as con:
            for name, query in queries().items():
                for cap in (1, 2, query.cap) if query.most else ():
                    quick = query._replace(cap=cap, main_cap=2 * cap)
                    plain = quick._replace(most=None)
                    assert con.execute(quick.capped()).fetchall() == con.execute(plain.capped()).fetchall(), (
                        name
                    )


def test_no_tie_decides_a_cap_in_the_real_corpora(real_warehouse):
    check_that_no_tie_decides_a_cap(real_warehouse)


def test_percentiles_are_those_of_the_documents(sample, sample_warehouse):
    sql = """
        select count(annotation_key) as n from documents left join annotations using (document_key)
        where documents.corpus = 'clinic' group by document_key order by n
    """
    counts = [row["n"] for row in corpusdx.query(sql, warehouse=sample_warehouse)]
    key = {"bundle": "clinic", "scope": "all", "measure": "annotations_per_document"}
    (row,) = (row for row in sample.extracts["distributions"].rows if key.items() <= row.items())
    wanted = {f"p{p}": counts[math.ceil(p * len(counts) / 100) - 1] for p in (5, 25, 75, 95)}
    assert {name: row[name] for name in wanted} == wanted and len(set(wanted.values())) > 2


def test_the_senses_and_names_listed_are_all_with_the_commonest_first():
    senses = {"D000001": 1, "D000002": 4, "D000003": 2, "D000004": 3, "D000005": 1}
    marks = [f"[ms|Disease|{link}]" for link in Counter(senses).elements()]
    marks += [f"[{name}|Disease|D000002]" for name in ("b", "a", "c", "c")]
    write({"c.txt": pubtator({1: f"Title\n{' '.join(marks)}"})})
    cli("ingest", "corpus", "c", "c.txt")
    extracts = exported(quick_build("warehouse.duckdb"), text=True).extracts
    assert extracts["ambiguous_mentions"].rows[0]["meanings"] == (
        "Disease MESH:D000002 (4); Disease MESH:D000004 (3); Disease MESH:D000003 (2); "
        "Disease MESH:D000001 (1); Disease MESH:D000005 (1)"
    )
    varied = extracts["varied_links"].rows[0]
    assert (varied["mentions"], varied["annotations"], varied["examples"]) == (4, 8, "ms; c; a; b")


def test_the_sentences_worst_first(invented):
    found = sentences(exported(invented("awkward"), text=True))
    said = [
        (s["severity"], s["text"]) for s in found if s["corpus"] == CORPUS and s["scope"] in (None, "all")
    ]
    assert said[:4] == [
        ("error", "2 of 2 test documents (100.0%) are also in train."),
        ("error", "In 1 place the files contradict themselves or could not be read."),
        ("warning", "1 of 2 test documents (50.0%) has a match in constructor."),
        (
            "info",
            "94 of 94 test mentions (100.0%) are memorized: they occur in train, "
            "letter case and punctuation aside.",
        ),
    ]
    texts = [text for _, text in said]
    assert "5 of 221 uses of jars identifiers (2.3%) are obsolete or unknown in release 2026-02-03." in texts
    assert "Its documents date from 2001 to 2004 (the year is known for 66.7% of them)." in texts
    assert "It uses 2 of the 3 branches of jars (release 2026-02-03)." in texts
    assert not any("jars-old" in text for text in texts)
