from pathlib import Path

import pytest

from corpusdx_ingest import Document, InputError, Source
from corpusdx_ingest._corpus.articles import ArticleRules, read_id_map
from support import cli
from support.loading import abstracts, bioc, bioc_document, rows, write


def identify(name, file="corpus.xml", id_type=None, id_map=None, **infons):
    return ArticleRules(id_type, id_map or {}).identify(Document(name, "", infons=infons), file)


def id_map(text, *columns):
    write({"map.txt": text})
    return read_id_map(Source(Path("map.txt"), "map.txt"), columns)


@pytest.mark.parametrize(
    ("name", "id_type", "ids"),
    [
        ("123", None, {}),
        ("123", "pmid", {"pmid": "123"}),
        ("123_4", "pmid", {"pmid": "123"}),
        ("123abc", "pmid", {}),
        ("123", "pmcid", {"pmcid": "PMC123"}),
        ("PMID-123", None, {"pmid": "123"}),
        ("PMC-123-sec-01", None, {"pmcid": "PMC123"}),
        ("PMC123", "pmid", {"pmcid": "PMC123"}),
        ("10.1000/ABC", "pmid", {"doi": "10.1000/abc"}),
        ("PMCA4", None, {}),
    ],
)
def test_ids_from_a_document_id(name, id_type, ids):
    assert identify(name, id_type=id_type) == ids


def test_infons_come_before_the_id_and_the_file_name_last():
    assert identify("PMID-1", pmid="2", doi="10.1000/X") == {"pmid": "2", "doi": "10.1000/x"}
    assert identify("fig 1", "c/PMC77.xml") == {"pmcid": "PMC77"}
    assert identify("PMID-1", "c/PMC77.xml") == {"pmid": "1"}


@pytest.mark.parametrize(
    ("file", "id_type", "ids"),
    [
        ("123.conll", None, {}),
        ("123.conll.gz", "pmid", {"pmid": "123"}),
        ("123.conll", "pmcid", {"pmcid": "PMC123"}),
        ("123.conll", "none", {}),
        ("2020_all.conll", "pmid", {}),
        ("pmc_2020_train.conll", None, {}),
        ("PMC123_test.xml", None, {"pmcid": "PMC123"}),
    ],
)
def test_ids_from_a_file_name(file, id_type, ids):
    assert identify("fig 1", f"c/{file}", id_type=id_type) == ids


def test_a_map_by_document_id_also_serves_a_numbered_repeat():
    numbers = id_map("900\t11\n901 12\n", "document_id", "pmid")
    assert [identify(name, id_map=numbers).get("pmid") for name in ("900", "901-2", "11")] == [
        "11",
        "12",
        None,
    ]


def test_a_map_of_articles_fills_in_the_other_ids():
    articles = id_map("#name, ids\nA b-1.nxml\tPMC5\t11\n", "alias", "pmcid", "pmid")
    expected = {"pmid": "11", "pmcid": "PMC5", "alias": "A b-1.nxml"}
    assert identify("11", id_type="pmid", id_map=articles) == identify("PMC5", id_map=articles) == expected


@pytest.mark.parametrize(
    ("text", "columns", "cause"),
    [
        ("a\t1\nb\tPMC2\n", ("document_id", "pmid"), "line 2: 'PMC2' is no PMID"),
        ("a\t1\na\t2\n", ("document_id", "pmid"), "line 2: a has the pmid 2 here, and 1 above"),
        ("a\t1\t2\n", ("document_id", "pmid"), "line 1: expected 2 cells"),
        ("id,year\na,2001\n", (), "needs two of the columns"),
    ],
)
def test_a_bad_map(text, columns, cause):
    with pytest.raises(InputError, match=cause):
        id_map(text, *columns)


@pytest.mark.parametrize(
    ("options", "ids"),
    [
        ([], [("1", None), (None, None)]),
        (["--id-type", "none"], [(None, None), (None, None)]),
        (["--id-type", "pmid"], [("1", None), ("2", None)]),
        (["--id-type", "pmcid"], [(None, "PMC1"), (None, "PMC2")]),
        (["--id-map", "map.csv"], [("71", None), (None, "PMC72")]),
    ],
)
def test_a_bare_number_is_a_pmid_only_where_the_format_or_the_user_says_so(options, ids):
    write({"a.txt": abstracts(1), "b.xml": bioc(bioc_document("2", "Text."))})
    write({"map.csv": "Document ID;PMID;PMCID\n1;71;\n2;NA;PMC72\n"})
    cli("ingest", "corpus", "mine", "a.txt", "b.xml", *options)
    assert rows("select pmid, pmcid from raw.documents order by file") == ids


def test_a_map_that_names_no_document_is_refused():
    write({"a.txt": abstracts(1), "map.csv": "document_id,pmid\nx,71\n"})
    assert "map.csv" in cli("ingest", "corpus", "mine", "a.txt", "--id-map", "map.csv", status=2).err
