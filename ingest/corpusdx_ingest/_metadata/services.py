"""What to ask each NCBI service for a batch of ids, and how to read its reply."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeAlias

from corpusdx_ingest._base import InputError
from corpusdx_ingest._files import RequestFailed, Source, elements, root_name, scratch_folder
from corpusdx_ingest._ids import normalise_doi, normalise_pmcid, normalise_pmid
from corpusdx_ingest._metadata import catalog, jats, pubmed
from corpusdx_ingest._metadata.ncbi import Client, Rejected
from corpusdx_ingest._metadata.records import Article, Journal, text_of

Answers: TypeAlias = list[tuple[str, Article | Journal]]
"""Each record found, with the id that it answers."""


@contextmanager
def _xml(body: bytes, root: str) -> Iterator[Source]:
    """The reply as a file for the XML readers. No message quotes it, since it may hold the API key."""
    with scratch_folder() as folder:
        source = Source(folder / "reply", "reply")
        source.path.write_bytes(body)
        try:
            if b"<ERROR" in body or root_name(source) != root:
                raise RequestFailed("the reply is an error message")
            yield source
        except InputError:
            raise RequestFailed("the reply is cut off or damaged") from None


def _search(client: Client, database: str, field: str, ids: list[str]) -> list[str]:
    def parse(body: bytes) -> list[str]:
        with _xml(body, "eSearchResult") as source:
            (count, found), *_ = [
                (text_of(result.find("Count")), [text_of(one) or "" for one in result.iterfind("IdList/Id")])
                for result in elements(source, "eSearchResult")
            ]
        if count != str(len(found)):
            raise RequestFailed("the list of ids is incomplete")
        return found

    term = " OR ".join(f"{one}[{field}]" for one in ids)
    return client.eutils("esearch", parse, db=database, term=term, retmax="10000")


def articles(client: Client, pmids: list[str]) -> Answers:
    def parse(body: bytes) -> Answers:
        with _xml(body, "PubmedArticleSet") as source:
            return [(one.pmid, one) for one in pubmed.read(source) if isinstance(one, Article) and one.pmid]

    try:
        return client.eutils("efetch", parse, db="pubmed", id=",".join(pmids), retmode="xml")
    except Rejected:
        # HTTP 400 means either that no id is valid or that the service is failing; a search tells which.
        if _search(client, "pubmed", "uid", pmids):
            raise
        return []


def pmc_articles(client: Client, pmcids: list[str]) -> Answers:
    def parse(body: bytes) -> Answers:
        with _xml(body, "pmc-articleset") as source:
            return [(one.pmcid, one) for one in jats.read(source) if isinstance(one, Article) and one.pmcid]

    numbers = ",".join(pmcid.removeprefix("PMC") for pmcid in pmcids)
    return client.eutils("efetch", parse, db="pmc", id=numbers, retmode="xml")


def journals(client: Client, nlm_ids: list[str]) -> Answers:
    def parse(body: bytes) -> Answers:
        with _xml(body, "NLMCatalogRecordSet") as source:
            return [
                (one.nlm_id, one) for one in catalog.read(source) if isinstance(one, Journal) and one.nlm_id
            ]

    found = _search(client, "nlmcatalog", "nlmid", nlm_ids)
    return client.eutils("efetch", parse, db="nlmcatalog", id=",".join(found), retmode="xml") if found else []


def conversions(client: Client, ids: list[str], id_type: str) -> Answers:
    """The other ids of articles named by PMCID or by DOI."""
    normalise = normalise_pmcid if id_type == "pmcid" else normalise_doi

    def parse(body: bytes) -> Answers:
        try:
            reply = json.loads(body)
            if reply["status"] != "ok":
                raise RequestFailed("the reply is an error message")
            answers: Answers = []
            for record in reply["records"]:
                requested = normalise(str(record.get("requested-id") or record[id_type]))
                if requested and record.get("status") != "error":
                    pmid, pmcid, doi = (str(record.get(key, "")) for key in ("pmid", "pmcid", "doi"))
                    known = Article(
                        "ids", 1, normalise_pmid(pmid), normalise_pmcid(pmcid), normalise_doi(doi)
                    )
                    asked = (
                        known._replace(doi=requested) if id_type == "doi" else known._replace(pmcid=requested)
                    )
                    answers.append((requested, asked))
        except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
            raise RequestFailed("the reply is cut off or damaged") from None
        return answers

    return client.idconv(parse, ids=",".join(ids), idtype=id_type)
