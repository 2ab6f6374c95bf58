"""E-utilities and the PMC ID converter on the loopback server, with faults to order."""

import json
import re
import time
from typing import NamedTuple
from urllib.parse import parse_qsl, urlsplit

from ingest.metadata.records import catalog, pubmed, tag


class Request(NamedTuple):
    time: float
    address: str
    service: str
    fields: dict
    fault: str | None


class Ncbi:
    def __init__(self, server, monkeypatch):
        server.answers |= {path: [self.reply] for path in ("/efetch.fcgi", "/esearch.fcgi", "/idconv/")}
        monkeypatch.setenv("CORPUSDX_EUTILS_URL", server.url)
        monkeypatch.setenv("CORPUSDX_IDCONV_URL", f"{server.url}/idconv/")
        self.articles = {}
        """Records by PMID."""
        self.journals = {}
        """Records by NLM id. Their Entrez ids are their places here."""
        self.full_texts = {}
        """JATS articles, by the number of their PMCID."""
        self.conversions = {}
        """The converter's records, by requested id."""
        self.faults = []
        """What goes wrong with each of the next requests; None for nothing."""
        self.requests = []

    def answered(self, service):
        """The ids of every request to `service` that got its answer."""
        done = (one.fields for one in self.requests if one.service == service and not one.fault)
        return [one for fields in done for one in (fields.get("id") or fields["ids"]).split(",")]

    def answer(self, service, fields):
        if service == "idconv":
            unknown = {"status": "error", "errmsg": "Identifier not found in PMC"}
            ids = fields["ids"].split(",")
            records = [{"requested-id": one} | self.conversions.get(one, unknown) for one in reversed(ids)]
            return json.dumps({"status": "ok", "records": records})
        if service == "efetch pubmed":
            return pubmed(*(self.articles.get(pmid, "") for pmid in fields["id"].split(",")))
        if service == "efetch pmc":
            return tag("pmc-articleset", "".join(self.full_texts[one] for one in fields["id"].split(",")))
        if service == "efetch nlmcatalog":
            return catalog(*(list(self.journals.values())[int(one) - 1] for one in fields["id"].split(",")))
        asked = re.findall(r"(\w+)\[(?:nlmid|uid)\]", fields["term"])
        known = self.journals if service == "esearch nlmcatalog" else self.articles
        ids = [f"<Id>{place}</Id>" for place, one in enumerate(known, 1) if one in asked]
        errors = "" if ids else "<ErrorList><PhraseNotFound>x</PhraseNotFound></ErrorList>"
        return (
            f"<eSearchResult><Count>{len(ids)}</Count><IdList>{''.join(ids)}</IdList>{errors}</eSearchResult>"
        )

    def reply(self, handler):
        address = urlsplit(handler.path)
        sent = handler.rfile.read(int(handler.headers.get("Content-Length", 0))).decode()
        fields = dict(parse_qsl(sent or address.query))
        service = f"{address.path.strip('/').removesuffix('.fcgi')} {fields.get('db', '')}".strip()
        fault = self.faults.pop(0) if self.faults else None
        self.requests.append(Request(time.monotonic(), handler.path, service, fields, fault))
        if fault == "dropped":
            return
        key, body = fields.get("api_key"), self.answer(service, fields)
        status, body = {
            None: (200, body),
            "429": (429, json.dumps({"error": "API rate limit exceeded", "api-key": key})),
            "throttled": (429, "<html>Too Many Requests</html>"),
            "500": (500, f"<html>Failed for {key}</html>"),
            "400": (400, "<eFetchResult><ERROR>No valid id</ERROR></eFetchResult>"),
            "bad key": (400, json.dumps({"error": "API key invalid", "api-key": key})),
            "error": (200, f"<eSearchResult><ERROR>Backend failed for {key}</ERROR></eSearchResult>"),
            "error in set": (200, pubmed("<ERROR>Backend failed</ERROR>")),
            "json error": (200, json.dumps({"status": "error", "records": []})),
            "cut": (200, body[: len(body) * 2 // 3]),
        }[fault]
        handler.reply(status, body.encode(), {"Retry-After": "0.6"} if fault == "429" else None)
