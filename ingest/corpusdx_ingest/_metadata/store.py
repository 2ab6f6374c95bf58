"""Writing metadata records into the raw tables. Callers hold a transaction."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable
from unicodedata import normalize

import duckdb

from corpusdx_ingest._base import Finding
from corpusdx_ingest._metadata.records import Article, Journal
from corpusdx_ingest._raw_rows import forget_input, insert

KIND = "metadata"
FETCHED = "NCBI"
"""The name of the input that holds all that was fetched."""
_TABLES = ("article_records", "article_headings", "journal_records", "journal_issns", "journal_headings")
_RECORDS_HELD = 5000


def forget(con: duckdb.DuckDBPyConnection, input_name: str) -> None:
    forget_input(con, KIND, input_name)
    for table in _TABLES:
        con.execute(f"delete from raw.{table} where input_name = ?", [input_name])
    if input_name == FETCHED:
        con.execute("delete from raw.fetched")


def _key(*parts: object) -> int:
    return int.from_bytes(hashlib.blake2b(repr(parts).encode(), digest_size=8).digest(), signed=True)


class Writer:
    """Appends records to one input's rows, in batches. Call `flush` at the end."""

    def __init__(self, con: duckdb.DuckDBPyConnection, input_name: str) -> None:
        self._con, self._name = con, input_name
        self._rows: dict[str, list[tuple[object, ...]]] = defaultdict(list)
        self._keys: dict[Journal, int] = {}
        stored = con.execute(
            "select journal_record from raw.journal_records where input_name = ?", [input_name]
        )
        self._stored = {key for (key,) in stored.fetchall()}
        self.findings: list[Finding] = []
        self.counts: Counter[str] = Counter()

    def add(self, file: str, items: Iterable[Article | Journal | Finding]) -> None:
        for order, item in enumerate(items):
            if isinstance(item, Finding):
                self.findings.append(item)
            elif isinstance(item, Journal):
                self.counts["journal"] += 1
                self._journal(item)
            else:
                self.counts[
                    "deletion" if item.is_deletion else "id" if item.source == "ids" else "article"
                ] += 1
                self._article(item, file, order)

    def flush(self) -> None:
        for table, rows in self._rows.items():
            insert(self._con, table, rows)
        self._rows.clear()

    def _journal(self, journal: Journal) -> int:
        if (key := self._keys.get(journal)) is None:
            key = self._keys[journal] = _key(*journal)
        if key not in self._stored:
            self._stored.add(key)
            # A journal without an id is known by its name, however its accents are stored.
            names = (name and normalize("NFC", name) for name in (journal.title, journal.abbreviation))
            self._rows["journal_records"].append((self._name, key, journal.source, journal.nlm_id, *names))
            self._rows["journal_issns"] += [(self._name, key, issn) for issn in journal.issns]
            self._rows["journal_headings"] += [(self._name, key, heading) for heading in journal.headings]
        return key

    def _article(self, article: Article, file: str, order: int) -> None:
        key = _key(self._name, file, order, article.source, article.pmid, article.pmcid, article.doi)
        ids = (article.pmid, article.pmcid, article.doi, article.alias)
        document = (article.corpus, article.split, article.document_id)
        state = (article.version, article.revised, article.release, article.is_deletion)
        journal = self._journal(article.journal) if article.journal else None
        facts = (article.title, article.year, journal, len(article.headings))
        self._rows["article_records"].append(
            (self._name, key, article.source, *ids, *document, *state, *facts, file, article.line, order)
        )
        self._rows["article_headings"] += [(self._name, key, *heading) for heading in article.headings]
        if len(self._rows["article_records"]) >= _RECORDS_HELD:
            self.flush()
