import gzip
import tarfile
from pathlib import Path

import pytest

from ingest.metadata.records import catalog, citation, deletion, jats, load, pubmed, rows, save, serial
from support import cli

BOOK = """<PubmedBookArticle><BookDocument><PMID Version="1">{}</PMID>
<Book><BookTitle>Jar Reviews</BookTitle><PubDate><Year>1993</Year></PubDate></Book>
<ArticleTitle><i>Cork</i> taint</ArticleTitle>{}<DateRevised><Year>2024</Year></DateRevised>
<ReferenceList><Reference><ArticleIdList><ArticleId IdType="pubmed">77</ArticleId></ArticleIdList></Reference>
</ReferenceList></BookDocument></PubmedBookArticle>"""


def articles(columns):
    return rows(f"select pmid, {columns} from articles order by pmid", "articles")


def records(columns):
    return rows(f"select {columns} from raw.article_records order by file, record_order")


def test_a_free_text_date_gives_its_first_year_and_never_the_revision():
    dates = ["1991 Jul-Aug", "1989 Dec-1990 Feb", "Autumn 2011", "1979-1980 Fall", "No date"]
    load(a=pubmed(*(citation(pmid, date=date) for pmid, date in enumerate(dates, 1))))
    years = [1991, 1989, 2011, 1979, None]
    assert articles("year, journal_id") == [(str(n), y, "NLM:0099001") for n, y in enumerate(years, 1)]


def test_a_chapter_has_its_own_year_and_no_journal():
    contributed = "<ContributionDate><Year>2006</Year></ContributionDate>"
    load(a=pubmed(BOOK.format(1, contributed), BOOK.format(2, "")))
    assert articles("year, title, journal") == [
        ("1", 2006, "Cork taint", None),
        ("2", 1993, "Cork taint", None),
    ]


def test_markup_stays_out_of_a_title_and_cited_ids_are_no_records():
    cited = "<CommentsCorrectionsList><CommentsCorrections><PMID>8</PMID></CommentsCorrections>"
    record = citation(1, title="H<sub>2</sub>O in <i>jars</i>.", more=cited + "</CommentsCorrectionsList>")
    load(a=pubmed(record, deletion(9)))
    assert articles("title, doi") == [("1", "H2O in jars.", None)]


@pytest.mark.parametrize("step", [1, -1])
def test_updates_and_deletions_hold_in_any_order_of_loading(step):
    files = {
        "pubmed20n0001": pubmed(*(citation(pmid, 1990, revised=2000) for pmid in range(1, 6))),
        "pubmed20n0002": pubmed(
            citation(1, 1991, revised=2001),
            citation(2, 1993, version=3, revised=1999),
            citation(2, 1992, version=2),
            citation(5, 1995, version=2),
            deletion(3),
            deletion(4),
        ),
        "pubmed20n0003": pubmed(citation(4, 1994), deletion(5, version=2)),
    }
    for name, text in list(files.items())[::step]:
        load(**{name: text})
    assert articles("year") == [("1", 1991), ("2", 1993), ("4", 1994), ("5", 1990)]


def test_a_jats_year_is_print_else_collection_else_electronic():
    dates = [
        ({'pub-type="epub"': 2001, 'pub-type="collection"': 2002, 'pub-type="ppub"': 2003}, 2003),
        ({'pub-type="epub"': 2001, 'pub-type="collection"': 2002}, 2002),
        ({'pub-type="epreprint"': 2000, 'pub-type="epub"': 2001}, 2001),
        ({'date-type="pub" publication-format="electronic"': 2001, 'publication-format="print"': 2003}, 2003),
        ({'date-type="collection" publication-format="electronic"': 2002, 'date-type="pub"': 2001}, 2002),
        ({'pub-type="pmc-release"': 2009}, None),
    ]
    load(a=f"<pmc-articleset>{''.join(jats(one, pmid=1) for one, _ in dates)}</pmc-articleset>")
    assert records("pmid, year") == [("1", year) for _, year in dates]


def test_jats_may_use_the_named_characters_of_its_dtd():
    load(a='<!DOCTYPE article SYSTEM "absent.dtd">' + jats(journal="J?r", pmid=1).replace("?", "&auml;"))
    assert rows("select title from raw.journal_records") == [("Jär",)]


def test_an_archive_is_read_and_what_is_no_metadata_is_listed():
    save("set/one.nxml", jats(pmc="12", doi="10.1000/AB"))
    save("set/LICENSE.txt", "Free for all, since 2001.\n")
    Path("set/two.xml.gz").write_bytes(gzip.compress(pubmed(citation(2)).encode()))
    with tarfile.open("set.tgz", "w:gz") as archive:
        archive.add("set")
    assert "LICENSE.txt: Skipped" in cli("ingest", "metadata", "set.tgz").err
    assert records("pmid, pmcid, doi, alias") == [
        (None, "PMC12", "10.1000/ab", "one.nxml"),
        ("2", None, None, None),
    ]


def test_a_catalogue_record_drops_an_invalid_issn():
    load(a=catalog(serial("0099001", "Jar studies", "Glass", "Lids")))
    assert rows("select nlm_id, title from raw.journal_records") == [("0099001", "Jar studies")]
    assert rows("select heading from raw.journal_headings") == [("Glass",), ("Lids",)]
    assert rows("select * from raw.journal_issns") == []


@pytest.mark.parametrize(
    "cell",
    [
        "Glass\nLids, Tin",
        "Glass/\n*Lids, Tin/ch [Chemistry]",
        "Glass/; Lids,\nTin",
        "['Glass',\n 'Lids, Tin']",
        '=""Glass; Lids, Tin""',
    ],
)
def test_headings_as_reference_managers_export_them(cell):
    load(a=f'pmid,mesh\n1,"{cell}"\n')
    assert rows("select heading from raw.article_headings") == [("Glass",), ("Lids, Tin",)]


def test_a_pmid_of_zero_is_none():
    load(a="pmid,pmcid,year\n0,PMC7,1999\n")
    assert records("pmid, pmcid") == [(None, "PMC7")]


def test_a_spreadsheet_is_read_through_what_it_did_to_the_values():
    load(
        a="Our articles;;;;;\n\nPubMed ID;Publication Year;Journal/Book;NLM ID;ISSN;MeSH terms\n"
        '12.0;1999.0;Jars;99001;284793;"Glass/*chemistry; *Lids, Tin|d000001, MESH:D000002"\n'
        "1,234,567;2004-05-06;#N/A;NA;-;\n"
        "PMID:13;in press;;;;\n"
        ";2001;Jars;;;\n"
    )
    assert records("pmid, year") == [("12", 1999), ("1234567", 2004), ("13", None)]
    assert rows("select nlm_id, title, issn from raw.journal_records natural join raw.journal_issns") == [
        ("0099001", "Jars", "0028-4793")
    ]
    assert rows("select coalesce(descriptor, heading) from raw.article_headings") == [
        ("Glass",), ("Lids, Tin",), ("MESH:D000001",), ("MESH:D000002",)
    ]  # fmt: skip
    assert rows("select kind, line from raw.findings") == [
        ("metadata_unread_value", 6),
        ("metadata_without_id", 7),
    ]


def test_columns_that_are_not_read_are_named():
    assert "a.csv: 1 id\na.csv, line 1: These columns are not read: yr." in load(a="pmid,yr,\n1,1999,\n").err


def test_rows_that_disagree_are_reported_and_the_last_stands():
    assert (
        "a.csv, line 3: Rows give 1 different years"
        in load(a="pmid,year\n1,1999\n1,2000\n2,2000\n2,2000\n").err
    )
    assert rows("select count(*) from raw.findings") == [(1,)]
    assert articles("year") == [("1", 2000), ("2", 2000)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("pmid,year\n1,2000\n1.23457E+07,2001\n", "bad, line 3: '1.23457E+07' is not a PMID"),
        ("name,year\nx,2000\n", "bad, line 1: the file is not metadata"),
        ("document_id,colour\n1,red\n", "bad, line 1: the file is not metadata"),
        ("PK\0\0", "bad, line 1: the file is binary"),
        ("", "bad, line 1: the file is empty"),
        ("<eFetchResult><ERROR>No</ERROR></eFetchResult>", "XML with the root <eFetchResult>"),
        (pubmed(citation(1), citation("x")), "bad, line 12: the record has no valid PMID"),
        (pubmed(citation(1), citation(2))[:-200], "cut off"),
    ],
)
def test_a_bad_file_is_refused_and_nothing_changes(text, message):
    load(good="pmid,year\n5,2000\n")
    others = [save("also.csv", "pmid,year\n6,2000\n"), save("bad", text), "--replace"]
    assert message in cli("ingest", "metadata", *others, status=2).err
    assert records("pmid") == [("5",)]


def test_a_path_replaces_only_what_it_held_before():
    load(a="pmid,year\n1,2000\n", b="pmid,year\n2,2000\n")
    assert "a.csv: unchanged" in cli("ingest", "metadata", "./a.csv").err
    load(a="pmid,year\n3,2000\n")
    cli("ingest", "metadata", save("other/a.csv", "pmid,year\n4,2000\n"))
    assert records("pmid") == [("3",), ("2",), ("4",)]
    cli("ingest", "metadata", "b.csv", "--replace")
    assert records("pmid") == [("2",)]


def test_a_project_forgets_only_the_files_that_it_no_longer_names():
    load(own="pmid,year\n1,2000\n")
    save("a.csv", "pmid,year\n2,2000\n")
    save("b.csv", "pmid,year\n3,2000\n")
    for paths, pmids in (("[a.csv, b.csv]", "231"), ("b.csv", "31"), ("", "1")):
        save("corpusdx.yml", f"metadata:\n  paths: {paths}\n")
        cli("ingest")
        assert records("pmid") == [(pmid,) for pmid in pmids]


def test_the_command_needs_a_path_or_fetch():
    assert "--fetch" in cli("ingest", "metadata", status=2).err


def test_a_spreadsheets_day_number_is_named_and_not_taken_for_a_year():
    said = load(a="pmid,publication_date\n1,36954\n").err
    assert "line 2: The year '36954' cannot be read" in said and "format the column as dates" in said
    assert records("pmid, year") == [("1", None)]


def test_accents_stored_apart_give_the_same_journal_and_heading():
    apart = "Mu\u0308ller"
    load(
        a=f"pmid,journal,mesh\n1,{apart},{apart}\n2,Müller,Müller\n",
        b=jats(pmid=3, short=apart),
        c=catalog(serial("0099001", apart)),
    )
    names = rows("select unnest([title, abbreviation]) from raw.journal_records")
    assert [name.rstrip(".") for (name,) in names if name and "ller" in name] == ["Müller"] * 4
    assert rows("select heading from raw.article_headings") == [("Müller",)] * 2
