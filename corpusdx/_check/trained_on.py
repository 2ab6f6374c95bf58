"""A list of PMIDs, such as what a model was trained on, against test splits. Only ids are compared."""

import os
from collections.abc import Iterable
from pathlib import Path

import pyarrow as pa

from corpusdx._base import StrPath
from corpusdx._check.gate import Gate
from corpusdx_ingest import CorpusdxError, InputError, Source
from corpusdx_ingest._base import counted
from corpusdx_ingest._files import Id, find_table
from corpusdx_ingest._ids import PMID_COLUMNS, names_pmids, normalise_pmid, read_articles

CHECKS = (
    "trained_on",
    "doubtful_pmids",
    "without_pmid",
    "trained_on_text",
    "partly_in_text",
    "too_short_to_find",
)
"""Those that are made only against what a model was trained on."""

_PMCID_COLUMNS = ("pmcid", "pmcids", "pmc_id")
_DOCUMENTS = """
select document_key as item, split, document_id{columns}
from documents inner join document_identities as ids using (document_key)
where corpus = $corpus and split = $split and {condition}
"""


def _read(path: Path) -> list[Id]:
    source = Source(path, str(path))
    table = find_table(source, PMID_COLUMNS + _PMCID_COLUMNS)
    if table and not any(map(names_pmids, table.columns)):
        raise InputError(source.name, table.line, "these are PMCIDs. Give a list or a column of PMIDs.")
    ids = read_articles(source)
    if not any(normalise_pmid(text) for _, text in ids):
        line, found = (ids[0].line, f"{ids[0].text!r} is none") if ids else (None, "it is empty")
        raise InputError(source.name, line, f"the list holds no PMID: {found}. Give one PMID a line.")
    return ids


def load_list(gate: Gate, trained_on: StrPath | Iterable[str | int]) -> None:
    """Put the PMIDs into the temporary table `listed`, and report the entries that are none."""
    if isinstance(trained_on, str | os.PathLike):
        ids = _read(Path(trained_on).expanduser())
    else:
        ids = [Id(place, str(text)) for place, text in enumerate(trained_on, 1)]
    pmids, others = set(), []
    for line, text in ids:
        if pmid := normalise_pmid(text):
            pmids.add(pmid)
        else:
            others.append({"line": line, "text": text})
    if not pmids:
        raise CorpusdxError("trained_on holds no PMID.")
    gate.con.register("listed", pa.table({"pmid": list(pmids)}))
    message = (
        f"The list has {counted(len(pmids), 'distinct PMID')}. It was compared by ids only: "
        "the same text under another id is not found. --trained-on-text finds that."
    )
    gate.add("list", "pass", message)
    if others:
        gate.add("list", "warn", f"Left out {counted(len(others), 'item')} of the list: not a PMID.", others)


def tested_splits(gate: Gate) -> list[str]:
    """The test splits that have documents; failing those, the last split that is not for training."""
    found = gate.con.execute(
        "select split, role from bundles semi join documents using (corpus, split) "
        "where bundle = ? and role <> 'train' order by split_order",
        [gate.corpus],
    ).fetchall()
    return [split for split, role in found if role == "test"] or [split for split, _ in found[-1:]]


def check_list(gate: Gate) -> None:
    splits = tested_splits(gate)
    if not splits:
        gate.add("trained_on", "warn", "The corpus has only a train split, so nothing was compared.")
    for split in splits:
        [(documents, known)] = gate.con.execute(
            "select count(*), count(ids.pmid) from documents "
            "inner join document_identities as ids using (document_key) "
            "where corpus = ? and split = ?",
            [gate.corpus, split],
        ).fetchall()
        among = f"of {documents:,} in {split}"
        gate.judge(
            "trained_on",
            "fail",
            _DOCUMENTS.format(columns=", ids.pmid", condition="ids.pmid in (select pmid from listed)"),
            {"split": split},
            problem=f"In the list: {{}} {among}, by ids only.",
            clean=f"The list names none of the {known:,} with a PMID, {among}." if known else None,
        )
        gate.judge(
            "doubtful_pmids",
            "warn",
            _DOCUMENTS.format(columns="", condition="doubtful_pmid in (select pmid from listed)"),
            {"split": split},
            problem=f"Perhaps in the list: {{}} {among}, whose ids may be PMIDs or only row numbers.",
        )
        gate.judge(
            "without_pmid",
            "warn",
            _DOCUMENTS.format(columns="", condition="ids.pmid is null and doubtful_pmid is null"),
            {"split": split},
            problem=f"Not compared, as they have no PMID: {{}} {among}. "
            "`corpusdx ingest metadata` finds the PMID of a PMCID or DOI.",
        )
        if not known and not any(result["check"] == "without_pmid" for result in gate.results):
            gate.add("trained_on", "warn", f"No document {among} has an id that is surely a PMID.")
