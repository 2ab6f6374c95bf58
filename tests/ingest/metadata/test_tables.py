import csv
import io
import random

import pytest

from corpusdx_ingest import InputError, Source
from corpusdx_ingest._files import read_ids, read_table
from corpusdx_ingest._ids.article_ids import normalise_doi, normalise_pmcid, normalise_pmid


@pytest.fixture
def saved(tmp_path):
    def save(text, encoding="utf-8"):
        (tmp_path / "file").write_bytes(text.encode(encoding))
        return Source(tmp_path / "file", "file")

    return save


@pytest.mark.parametrize("expect", [(), ("pmid", "journal")])
@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ('pmid,journal\n1,"Jars, Lids"\n2,Corks\n', [2, 3]),
        ("\ufeffPMID;Journal\r\n1.0;Jars, Lids\r\n;\r\n2,0;Corks", [2, 4]),
        ("sep=|\npmid|journal\n1|Jars, Lids\n2|Corks\n", [3, 4]),
        ("My articles\t\n\t\nPMID\tJournal\n1\tJars, Lids\n2\tCorks\t\t\n", [4, 5]),
        ('My articles\n\n"pmid", "journal"\n1, "Jars, Lids" \n# checked\n2, Corks\n', [4, 6]),
        ("pmid\tjournal\n1\tJars, Lids\npmid\tjournal\n2\tCorks\n", [2, 4]),
    ],
)
def test_every_way_of_saving_a_table_gives_the_same_rows(saved, text, lines, expect):
    rows = list(read_table(saved(text), expect))
    assert [(row.get("pmid"), row.get("journal")) for row in rows] == [("1", "Jars, Lids"), ("2", "Corks")]
    assert [row.line for row in rows] == lines


def test_stray_quotes_in_a_tsv_swallow_no_row(saved):
    rows = read_table(saved('pmid\ttitle\tyear\n1\t"Open\t1999\n2\t"Big" jars\t2000\n3\t5 inch"\t2001\n'))
    assert [row.get("title") for row in rows] == ['"Open', '"Big" jars', '5 inch"']


@pytest.mark.parametrize("seed", range(40))
def test_what_the_csv_module_writes_is_read_back(saved, seed):
    rng = random.Random(seed)
    pieces = ["a", "é", "b c", ",", ";", "|", '"', "\n", "'"]
    rows = [[str(n), *("x" + "".join(rng.choices(pieces, k=4)) + "y" for _ in "ab")] for n in range(8)]
    text = io.StringIO()
    csv.writer(text, delimiter=rng.choice(",;\t|")).writerows([["pmid", "a", "b"], *rows])
    table = read_table(saved(text.getvalue(), rng.choice(["utf-8-sig", "utf-16", "cp1252"])), ["pmid"])
    assert [list(row.cells.values()) for row in table] == rows


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("pmid,journal\n1,Jars\n2,Jars, Lids\n", "line 3: the row has 3 cells"),
        ('pmid,journal\n1,"Jars\n2,Corks\n', "line 2: a quote opens"),
        ("a,b\n1,2\n", "no header row that names one of the columns pmid"),
        ("", "no header row"),
    ],
)
def test_a_broken_table_is_refused(saved, text, message):
    with pytest.raises(InputError, match=message):
        list(read_table(saved(text), ["pmid"]))


@pytest.mark.parametrize(
    "text",
    [
        "11\n22\n33",
        "\ufeffpmid\r\n11\r\n\r\n22\r\n33\r\n",
        "Articles we trained on\n11\n22\n33\n",
        "Export of 2020\nPMID\n11\n22\n33\n",
        "# from the lab, 2020\n11  # first\n22\n33\n",
        "11, 22,\n33",
        "pmid,11,22,33",
        "11 22 33",
        '["11", "22", "33"]',
        "'11';'22';'33'",
        "11.0\n22.0\n33.0\n",
        "PMID: 11\nPMID 22\nhttps://pubmed.ncbi.nlm.nih.gov/33/\n",
        ',year,PMID\n0,1999,11\n1,2000,"22"\n2,2001,33.0\n',
        "11\tOn jars\n22\tOn lids, 2nd part\n33\tCorks\n",
        ",0\n7,11\n2,22\n5,33\n",
        '"","x"\n"1",11\n"2",22\n"3",33\n',
        "\ttrain_ids\n0\t11\n1\t22\n2\t33\n",
        ",11\n,22\n,33\n",
        "sep=,\npmid\n11,\n22,\n33,\n",
    ],
)
def test_every_way_of_saving_a_list_gives_the_same_ids(saved, text):
    assert [normalise_pmid(found.text) for found in read_ids(saved(text))] == ["11", "22", "33"]


@pytest.mark.parametrize(
    "text",
    [
        "pmid\n12,345,678\n123,456\n",
        'pmid,year\n"12,345,678",1\n"123,456",2\n',
        "1.2345678E+07\n1.23456e5\n",
        "pmid,\n１２３４５６７８,\n123456,\n",
    ],
)
def test_a_formatted_number_is_one_id(saved, text):
    assert [normalise_pmid(found.text) for found in read_ids(saved(text))] == ["12345678", "123456"]


def test_a_spreadsheet_error_is_no_comment(saved):
    assert [found.text for found in read_ids(saved("pmid\n#N/A\n#REF!\n#note\n1\n"))] == [
        "#N/A",
        "#REF!",
        "1",
    ]
    assert [row.get("pmid") for row in read_table(saved("pmid,year\n#REF!,\n#note,\n"))] == ["#REF!"]


def test_ids_keep_their_lines_and_a_word_is_an_id_among_words(saved):
    assert read_ids(saved("alpha\n\nbeta, gamma\n")) == [(1, "alpha"), (3, "beta"), (3, "gamma")]
    assert read_ids(saved("11\noops\n22\n")) == [(1, "11"), (2, "oops"), (3, "22")]
    assert read_ids(saved("CL:0000001 ! a cell\n")) == [(1, "CL:0000001")]
    assert read_ids(saved("pmid,concept\n1,D1\n"), ["concept"]) == [(2, "D1")]


@pytest.mark.parametrize("text", ["", "0", "PMC12", "1.23457E+07", "12.5", "12 34", "-3", "١٢", "1234567890"])
def test_what_is_no_pmid(text):
    assert normalise_pmid(text) is None


def test_other_article_ids():
    spellings = ["pmc12", "12", "PMC12.3", "PMCID: PMC12", "https://pmc.ncbi.nlm.nih.gov/articles/PMC12/"]
    assert {normalise_pmcid(text) for text in spellings} == {"PMC12"}
    spellings = ["10.1000/A(1)", "doi: 10.1000/a(1)", "https://doi.org/10.1000/a%281%29"]
    assert {normalise_doi(text) for text in spellings} == {"10.1000/a(1)"}
