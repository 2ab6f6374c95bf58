"""A loopback stand-in for E-utilities and the PMC ID converter, with faults to order."""

import json
import re
import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from typing import NamedTuple
from urllib.parse import parse_qsl, urlsplit

from ingest.metadata.records import catalog, pubmed, tag


class Request(NamedTuple):
    time: float
    address: str
    service: str
    fields: dict
    fault: str | None


class Ncbi(HTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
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


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *arguments):
        pass

    def do_GET(self):
        address = urlsplit(self.path)
        sent = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        fields = dict(parse_qsl(sent or address.query))
        service = f"{address.path.strip('/').removesuffix('.fcgi')} {fields.get('db', '')}".strip()
        fault = self.server.faults.pop(0) if self.server.faults else None
        self.server.requests.append(Request(time.monotonic(), self.path, service, fields, fault))
        if fault == "dropped":
            return
        key, body = fields.get("api_key"), self.server.answer(service, fields)
        status, body = {
            None: (200, body),
            "429": (429, json.dumps({"error": "API rate limit exceeded", "api-key": key})),
            "500": (500, f"<html>Failed for {key}</html>"),
            "400": (400, "<eFetchResult><ERROR>No valid id</ERROR></eFetchResult>"),
            "bad key": (400, json.dumps({"error": "API key invalid", "api-key": key})),
            "error": (200, f"<eSearchResult><ERROR>Backend failed for {key}</ERROR></eSearchResult>"),
            "error in set": (200, pubmed("<ERROR>Backend failed</ERROR>")),
            "json error": (200, json.dumps({"status": "error", "records": []})),
            "cut": (200, body[: len(body) * 2 // 3]),
        }[fault]
        self.send_response(status)
        if fault == "429":
            self.send_header("Retry-After", "0.6")
        self.end_headers()
        self.wfile.write(body.encode())

    do_POST = do_GET


@contextmanager
def serving(monkeypatch):
    with Ncbi() as server:
        address = f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setenv("CORPUSDX_EUTILS_URL", address)
        monkeypatch.setenv("CORPUSDX_IDCONV_URL", f"{address}/idconv/")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr("corpusdx_ingest._metadata.ncbi._FIRST_WAIT", 0.001)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
