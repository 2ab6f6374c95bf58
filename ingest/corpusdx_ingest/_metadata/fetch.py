"""Getting from NCBI what the warehouse lacks. Each batch is stored as it comes, so a run can resume."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import partial
from typing import NamedTuple, TypeAlias

import duckdb

from corpusdx_ingest._base import CorpusdxError, Finding, log, progress
from corpusdx_ingest._metadata import services, store
from corpusdx_ingest._metadata.ncbi import Client, ServiceFailed
from corpusdx_ingest._metadata.store import FETCHED
from corpusdx_ingest._raw_rows import insert, is_unchanged, mark_changed

Connect: TypeAlias = Callable[[], AbstractContextManager[duckdb.DuckDBPyConnection]]

_FINGERPRINT = "fetched"

_IDS = """
with ids as (
    select pmid, pmcid, doi from raw.documents
    union
    select pmid, pmcid, doi from raw.article_records
),
unconverted as (
    select pmcid, doi from ids
    where pmid is null
        and coalesce(pmcid, '') not in (select pmcid from ids where pmid is not null and pmcid is not null)
        and coalesce(doi, '') not in (select doi from ids where pmid is not null and doi is not null)
)
"""


class _Step(NamedTuple):
    id_type: str
    plural: str
    batch: int
    ask: Callable[[Client, list[str]], services.Answers]
    missing: str
    service: str = "eutils"


# Each step gives the next its ids. DOIs travel in the address and PMC sends whole texts, so their
# batches are small.
_STEPS = (
    _Step(
        "pmcid",
        "PMCIDs",
        200,
        partial(services.conversions, id_type="pmcid"),
        "select pmcid from unconverted",
        "idconv",
    ),
    _Step(
        "doi",
        "DOIs",
        50,
        partial(services.conversions, id_type="doi"),
        # A comma separates the ids of a request.
        "select doi from unconverted where doi not like '%,%'",
        "idconv",
    ),
    _Step(
        "pmc_article",
        "articles that only PMC has",
        20,
        services.pmc_articles,
        # The converter knows them, but they have no PMID.
        f"select pmcid from unconverted semi join (from raw.article_records where input_name = '{FETCHED}') "
        "using (pmcid) except select pmcid from raw.article_records where source = 'jats'",
    ),
    _Step(
        "pmid",
        "PMIDs",
        200,
        services.articles,
        "select pmid from ids except select pmid from raw.article_records where source = 'pubmed'",
    ),
    _Step(
        "nlm_id",
        "journals",
        100,
        services.journals,
        "select nlm_id from raw.journal_records where regexp_full_match(nlm_id, '[0-9A-Z]+') "
        "except select nlm_id from raw.journal_records where source = 'catalog'",
    ),
)


def _missing(con: duckdb.DuckDBPyConnection, step: _Step) -> list[str]:
    sql = f"""{_IDS} select distinct id from ({step.missing}) as missing (id)
        where id is not null and id not in (select requested from raw.fetched where id_type = ?)
        order by id"""
    return [one for (one,) in con.execute(sql, [step.id_type]).fetchall()]


def _store_batch(
    con: duckdb.DuckDBPyConnection, step: _Step, asked: list[str], answers: services.Answers
) -> int:
    """Store a batch's answers, and return the number of its ids that got none."""
    if not is_unchanged(con, store.KIND, FETCHED, _FINGERPRINT):
        insert(con, "inputs", [(store.KIND, FETCHED, _FINGERPRINT)])
    mark_changed(con, store.KIND, FETCHED)
    found = {one for one, _ in answers}.intersection(asked)
    writer = store.Writer(con, FETCHED)
    writer.add(FETCHED, (record for one, record in answers if one in found))
    writer.flush()
    insert(con, "fetched", [(step.id_type, one, one in found) for one in asked])
    unknown = [
        Finding("metadata_not_found", "info", f"NCBI has no record for the {step.id_type} {one}.")
        for one in asked
        if one not in found
    ]
    insert(con, "findings", [(store.KIND, FETCHED, None, *finding) for finding in unknown])
    return len(unknown)


def _fetch_step(client: Client, step: _Step, missing: list[str], writing: Connect) -> None:
    unknown = 0
    with progress(f"Fetching {step.plural}", len(missing), step.plural) as advance:
        for start in range(0, len(missing), step.batch):
            asked = missing[start : start + step.batch]
            answers = step.ask(client, asked)
            with writing() as con:
                unknown += _store_batch(con, step, asked, answers)
            advance(len(asked))
    log.info("NCBI knows %s of %s %s.", f"{len(missing) - unknown:,}", f"{len(missing):,}", step.plural)


def fetch_missing(reading: Connect, writing: Connect, *, replace: bool) -> None:
    """Fetch and store the missing metadata. The warehouse is closed during requests, for others to use.

    If one service keeps failing, the other is still asked, and the error is raised at the end.
    """
    with reading() as con:
        has_fetched = is_unchanged(con, store.KIND, FETCHED, _FINGERPRINT)
    if replace and has_fetched:
        with writing() as con:
            store.forget(con, FETCHED)

    client, has_asked = Client(), False
    failures: dict[str, str] = {}
    for step in _STEPS:
        with reading() as con:
            missing = _missing(con, step)
        if missing and step.service not in failures:
            has_asked = True
            try:
                _fetch_step(client, step, missing, writing)
            except ServiceFailed as failure:
                failures[step.service] = str(failure)
    if failures:
        with reading() as con:
            left = [f"{step.plural}: {len(ids):,}" for step in _STEPS if (ids := _missing(con, step))]
        raise CorpusdxError(
            f"{' '.join(failures.values())} What was fetched is kept; run the command again to go on. "
            f"Still to fetch: {'; '.join(left) or 'nothing'}."
        )
    if not has_asked:
        log.info("Nothing to fetch: every PMID, PMCID and DOI in the warehouse is known or was asked for.")
