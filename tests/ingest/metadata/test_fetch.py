import json
import logging
import re
from itertools import pairwise

import pytest

from ingest.metadata.ncbi import Ncbi
from ingest.metadata.records import citation, jats, load, load_corpus, pubmed, rows, save, serial
from support import cli

KEY = "5ecre7key0123456789"


@pytest.fixture
def ncbi(server, monkeypatch):
    monkeypatch.setenv("NCBI_API_KEY", KEY)
    ncbi = Ncbi(server, monkeypatch)
    ncbi.articles = {str(n): citation(n, 1900 + n % 100) for n in range(1, 451) if n != 7}
    ncbi.journals = {"0099001": serial("0099001", "Jar studies", "Glass")}
    return ncbi


def fetch(*arguments, status=0):
    return cli("ingest", "metadata", "--fetch", *arguments, status=status)


def gaps(requests):
    return [later.time - earlier.time for earlier, later in pairwise(requests)]


def test_through_every_fault_nothing_is_lost_or_fetched_twice(ncbi, caplog):
    caplog.set_level(logging.DEBUG)
    load_corpus(range(1, 449))
    load(a=pubmed(citation(3, 1903)), b="pmcid,doi,journal\nPMC5,,x\nPMC6,,x\n,10.1000/A(1),x\n")
    ncbi.conversions = {
        "PMC5": {"pmcid": "PMC5", "pmid": 449},
        "10.1000/a(1)": {"pmcid": "PMC9", "pmid": 450},
    }
    ncbi.faults = [
        *("json error", "cut", None, None),
        *("429", "500", "dropped", None, "error", "error in set", "cut", None, "400", None),
        *("error", None, "cut", None),
    ]
    outcome = fetch()

    assert ncbi.faults == []
    assert ncbi.answered("idconv") == ["PMC5", "PMC6", "10.1000/a(1)"]
    assert sorted(map(int, ncbi.answered("efetch pubmed"))) == [n for n in range(1, 451) if n != 3]
    assert ncbi.answered("efetch nlmcatalog") == ["1"]
    found = rows("select pmid, year from articles", "articles")
    assert dict(found) == {pmid: 1900 + int(pmid) % 100 for pmid in ncbi.articles}
    assert rows("select heading from raw.journal_headings") == [("Glass",)]
    assert rows("select requested from raw.fetched where not is_found order by 1") == [("7",), ("PMC6",)]

    assert min(gaps(ncbi.requests)) >= 1 / 10
    assert min(gaps(ncbi.requests[:4])) >= 1 / 3
    assert gaps(ncbi.requests)[4] >= 0.6
    assert all(one.fields["tool"] == "corpusdx" for one in ncbi.requests)
    assert all(
        one.fields.get("api_key") == (None if one.service == "idconv" else KEY) for one in ncbi.requests
    )
    tables = rows("select table_schema || '.' || table_name from information_schema.tables")
    stored = rows(" union all ".join(f"select cast(t as varchar) from {name} as t" for (name,) in tables))
    assert KEY not in repr((outcome, caplog.text, stored, [one.address for one in ncbi.requests]))

    ncbi.requests.clear()
    assert "Nothing to fetch" in fetch().err
    assert ncbi.requests == []


def test_without_a_key_there_are_three_requests_a_second(ncbi, monkeypatch):
    monkeypatch.delenv("NCBI_API_KEY")
    monkeypatch.setenv("NCBI_EMAIL", "lab@example.org")
    load_corpus([1])
    ncbi.faults = ["500"]
    fetch()
    assert len(ncbi.requests) == 4
    assert min(gaps(ncbi.requests)) >= 1 / 3
    assert {one.fields["email"] for one in ncbi.requests} == {"lab@example.org"}


@pytest.mark.parametrize("fault", ["500", "400"])
def test_a_run_that_gives_up_keeps_its_batches_and_the_next_goes_on(ncbi, fault):
    load_corpus(range(1, 251))
    ncbi.faults = [None, *[fault] * 6]
    message = fetch(status=2).err
    assert f"failed: the server answered {fault}. What was fetched is kept" in message
    assert KEY not in message
    assert rows("select count(*) from raw.fetched") == [(200,)]
    fetch()
    assert sorted(map(int, ncbi.answered("efetch pubmed"))) == list(range(1, 251))


@pytest.fixture
def unhurried(monkeypatch):
    monkeypatch.setattr("corpusdx_ingest._metadata.ncbi._RATE", 1000)


def test_a_throttled_converter_is_waited_for(ncbi, unhurried):
    load_corpus(range(1, 202), "--id-type", "pmcid")
    ncbi.conversions = {"PMC99": {"pmcid": "PMC99", "pmid": 1}}
    ncbi.faults = [None, *["throttled"] * 9]
    fetch()
    assert sorted(ncbi.answered("idconv")) == sorted(f"PMC{n}" for n in range(1, 202))
    assert rows("select pmid from raw.article_records where source = 'pubmed'") == [("1",)]


def test_a_converter_that_stays_throttled_costs_only_its_own_ids(ncbi, unhurried):
    load_corpus(range(1, 202), "--id-type", "pmcid")
    load(a="pmid,doi,journal\n2,,x\n,10.1000/a,x\n")
    ncbi.conversions = {"PMC1": {"pmcid": "PMC1", "pmid": 1}, "PMC99": {"pmcid": "PMC99", "pmid": 3}}
    ncbi.faults = [None, *["throttled"] * 10]
    message = fetch(status=2).err
    assert "PMC ID converter failed: the server answered 429" in message
    assert "Still to fetch: PMCIDs: 1; DOIs: 1." in message
    assert ncbi.answered("efetch pubmed") == ["1", "2"]
    ncbi.requests.clear()
    fetch()
    assert (ncbi.answered("idconv"), ncbi.answered("efetch pubmed")) == (["PMC99", "10.1000/a"], ["3"])


def test_a_batch_with_no_valid_id_is_not_asked_for_again_unless_replaced(ncbi):
    load_corpus([7])
    ncbi.faults = ["400"] * 6
    assert "NCBI knows 0 of 1 PMIDs" in fetch().err
    ncbi.articles["7"] = citation(7, 1977)
    assert "Nothing to fetch" in fetch().err
    fetch("--replace")
    assert rows("select pmid, year from articles", "articles") == [("7", 1977)]


def test_an_article_without_a_pmid_comes_from_pmc(ncbi):
    load_corpus([5, 6], "--id-type", "pmcid")
    ncbi.conversions, ncbi.full_texts = {"PMC5": {"pmcid": "PMC5"}}, {"5": jats(pmcid="PMC5")}
    fetch()
    sql = "select document_id, year, year_source from document_metadata order by 1"
    assert rows(sql, "document_metadata") == [("5", 2002, "jats"), ("6", None, None)]
    assert "Nothing to fetch" in fetch().err


def test_a_bad_key_stops_at_once_and_is_not_shown(ncbi):
    load_corpus([1])
    ncbi.faults = ["bad key"]
    message = fetch(status=2).err
    assert "NCBI_API_KEY" in message
    assert KEY not in message
    assert len(ncbi.requests) == 1


def test_a_list_of_ids_is_fetched_only_when_asked(ncbi):
    load_corpus([7])
    save("target.txt", "PMID\n1, 2\n")
    save("corpusdx.yml", "metadata:\n  paths: target.txt\n")
    cli("ingest")
    assert (rows("select pmid from articles", "articles"), ncbi.requests) == ([], [])
    save("corpusdx.yml", "metadata:\n  paths: target.txt\n  fetch: true\n")
    cli("ingest")
    assert rows("select pmid from articles order by 1", "articles") == [("1",), ("2",)]


def test_real_replies_are_read(ncbi, data):
    def replies(file, name, id_name):
        text = (data / "metadata" / "eutils" / file).read_text(encoding="utf-8")
        found = re.findall(rf"<{name}[ >].*?</{name}>", text, re.DOTALL)
        return {re.search(rf"<{id_name}[^>]*>(\w+)", record)[1]: record for record in found}

    ncbi.articles = replies("efetch-pubmed.xml", "PubmedArticle", "PMID")
    ncbi.articles |= replies("efetch-pubmed-book.xml", "PubmedBookArticle", "PMID")
    ncbi.journals = replies("efetch-nlmcatalog.xml", "NLMCatalogRecord", "NlmUniqueID")
    for file in (data / "metadata" / "idconv").iterdir():
        ncbi.conversions |= {one["requested-id"]: one for one in json.loads(file.read_bytes())["records"]}
    ncbi.faults = ["429", None, "500", None, "dropped", "error", None]
    fetch(save("ids.txt", "23525089\n20301577\nPMC10496602\n10.1016/s0140-6736(97)11096-0\n"))

    assert ncbi.answered("efetch pubmed") == ["20301577", "23525089", "27355798"]
    assert rows("select pmid, year, journal from articles order by 1", "articles") == [
        ("20301577", 2006, None),
        ("23525089", 2013, "Nature immunology"),
    ]
    counts = "select (select count(*) from raw.article_headings), (select count(*) from raw.journal_headings)"
    assert rows(counts) == [(22, 3)]
