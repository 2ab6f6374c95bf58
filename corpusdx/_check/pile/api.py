"""From the test splits and a pile to the checks, and to the rows that the warehouse keeps."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import PurePath
from typing import Any

import pyarrow as pa

from corpusdx import _build
from corpusdx._base import StrPath
from corpusdx._check.gate import Gate
from corpusdx._check.pile.on_duckdb import scan_on_duckdb
from corpusdx._check.trained_on import tested_splits
from corpusdx._freshness import Freshness
from corpusdx._inputs import piles
from corpusdx._models import marts, relation
from corpusdx._warehouse import Connection, rows, writing
from corpusdx_ingest import CorpusdxError
from corpusdx_ingest._base import Finding, counted, log, storable
from corpusdx_ingest._pile import NAMED_IN_A_FILE, PileFile, Scanned, find_pile

_PARTLY = 0.3
_SOUGHT = """
select distinct corpus, split, text_hash, coalesce(token_text, text) from raw.documents
where corpus = ? and split = ? order by all
"""
_DOCUMENTS = """
select document_key as item, split, document_id{columns} from contained
where corpus = $corpus and split = $split and {condition}
"""
_MATCH = ", share, file, record"

Sought = list[tuple[str, str, int, str]]
"""The corpus, split, hash and text of what is sought."""


@dataclass
class Pile:
    name: str
    files: list[PileFile]
    scanned: Scanned
    matches: list[tuple[Any, ...]]
    """The rows of raw.pile_matches."""

    def findings(self) -> Iterator[Finding]:
        for file, line, message in sorted(self.scanned.broken, key=lambda one: (one.file, one.line or 0)):
            yield Finding("broken_record", "warning", message, file, line)
        for file, count in sorted(self.scanned.broken_counts.items()):
            if count > NAMED_IN_A_FILE:
                message = f"The file has {count:,} broken records, of which the first are named."
                yield Finding("broken_records", "warning", message, file)


def sought_texts(gates: Sequence[Gate]) -> Sought:
    sought = [
        row
        for gate in gates
        for split in tested_splits(gate)
        for row in gate.con.execute(_SOUGHT, [gate.corpus, split]).fetchall()
    ]
    if not sought:
        raise CorpusdxError("There is only a train split, so there are no test documents to look for.")
    return list({row[:3]: row for row in sought}.values())


def scan(
    sought: Sought,
    paths: Sequence[StrPath],
    name: str | None,
    text_columns: Sequence[str],
    engine: str,
    target: str | None,
) -> Pile:
    files, texts = find_pile(paths, text_columns), [text for *_, text in sought]
    log.info("Looking for %s in %s.", counted(len(texts), "test document"), counted(len(files), "file"))
    if engine == "spark":
        scanned = _build.scan_on_spark(texts, files, target)
    else:
        scanned = scan_on_duckdb(texts, files, text_columns)
    if not scanned.texts:
        why = "".join(f" {one.file}: {one.message}" for one in scanned.broken[:1])
        raise CorpusdxError(f"The pile has no text that can be read.{why}")
    # The folders of a pattern say more than its stars.
    name = name or ", ".join(
        next((part for part in reversed(PurePath(path).parts) if "*" not in part), "pile") for path in paths
    )
    name = storable(name)
    matches = [
        (name, *row[:3], scanned.grams.get(number, 0), *scanned.matches.get(number, (0, None, None)))
        for number, row in enumerate(sought)
    ]
    return Pile(name, files, scanned, matches)


def _judge_documents(con: Connection, pile: Pile) -> None:
    """Make the temporary table `contained`, as the mart will be for this pile."""
    schema = pa.table(con.sql("from raw.pile_matches limit 0")).schema
    con.register("new_matches", pa.table(list(zip(*pile.matches, strict=True)), schema=schema))
    sql = marts()["contained_documents"].sql.replace(relation("raw", "pile_matches"), "new_matches")
    con.execute(f"create temp table contained as {sql}")


def _check_split(gate: Gate, split: str) -> None:
    sql = "select count(*) from contained where corpus = ? and split = ?"
    [(documents,)] = gate.con.execute(sql, [gate.corpus, split]).fetchall()
    among, asked = f"of {documents:,} in {split}", {"split": split}
    gate.judge(
        "trained_on_text",
        "fail",
        _DOCUMENTS.format(columns=_MATCH, condition="is_contained"),
        asked,
        problem=f"In the pile: {{}} {among}. One text there has 70% or more of each one's word 8-grams.",
        clean=f"The pile contains none {among}.",
    )
    gate.judge(
        "partly_in_text",
        "warn",
        _DOCUMENTS.format(columns=_MATCH, condition=f"not is_contained and share >= {_PARTLY}"),
        asked,
        problem=f"Partly in the pile: {{}} {among}, with a share from {_PARTLY:.0%} to under 70%.",
    )
    gate.judge(
        "too_short_to_find",
        "warn",
        _DOCUMENTS.format(columns="", condition="grams = 0"),
        asked,
        problem=f"Not looked for, as they have under eight words: {{}} {among}.",
    )


def judge(whole: Gate, gates: Sequence[Gate], pile: Pile) -> list[dict[str, Any]]:
    """Add the checks to the gates, and return a row for each test document."""
    _judge_documents(whole.con, pile)
    scanned = sum(file.kind != "skipped" for file in pile.files)
    whole.add(
        "pile",
        "pass",
        f"{pile.name}: scanned {counted(pile.scanned.texts, 'text')} in {counted(scanned, 'file')}.",
    )
    if broken := pile.scanned.broken_counts.total():
        named = [{"file": one.file, "line": one.line, "message": one.message} for one in pile.findings()]
        message = f"Not read, or only in part: {broken:,} of the pile's records and files."
        whole.add("broken_records", "warn", message, named)
    for gate in gates:
        if not (splits := tested_splits(gate)):
            gate.add("trained_on_text", "warn", "The corpus has only a train split, so nothing was compared.")
        for split in splits:
            _check_split(gate, split)
    sql = "select bundle, document_id, share, is_contained, file, record from contained"
    return rows(whole.con, f"{sql} order by bundle, share desc, document_id")


def keep(pile: Pile, warehouse: StrPath) -> None:
    """Store the matches, and bring the marts that were up to date up to date again."""
    try:
        with writing(warehouse, may_create=False) as con:
            fresh = Freshness(con).marts() & marts().keys()
            kinds = ", ".join(sorted({file.kind for file in pile.files} - {"skipped"}))
            size = sum(file.size for file in pile.files)
            described = (pile.name, kinds, len(pile.files), size, pile.scanned.texts)
            piles.store_pile(con, described, pile.matches, pile.findings())
    except CorpusdxError as error:
        # The scan may have taken hours, so its answer is given all the same.
        log.warning("Warning: the result is not kept in the warehouse. %s", error)
        return
    _build.build_marts(warehouse, {*fresh, "contained_documents"})
