"""What an ingest tells the user about the corpus that it has stored."""

from collections.abc import Sequence
from posixpath import commonpath

import duckdb

from corpusdx_ingest._base import counted, log
from corpusdx_ingest._corpus.plan import Plan

_SHOWN = 5
_FEWEST_THAT_COUNT = 5
_KINDS_SHOWN_IN_FULL = (
    "encoding",
    "split_by_name",
    "missing_split",
    "missing_file",
    "document_count",
    "not_in_id_map",
)


def _some(names: Sequence[str]) -> str:
    return ", ".join(names[:_SHOWN]) + (f" and {len(names) - _SHOWN:,} more" if names[_SHOWN:] else "")


def _origin(plan: Plan, split: str) -> str:
    if assignment := plan.own_splits or plan.published_splits:
        listed = list(dict.fromkeys(entry.file for entry in assignment.entries if entry.split == split))
        return f", as listed in {_some(listed)}" if listed else ""
    names = [file.source.name for file in plan.files if file.split == split]
    if len(names) <= 2:
        return f", from {' and '.join(names)}"
    folder = "" if len({name.startswith("/") for name in names}) > 1 else commonpath(names)
    return f", from {counted(len(names), 'file')}" + (f" in {folder}" if folder else "")


def _splits(con: duckdb.DuckDBPyConnection, plan: Plan) -> None:
    sql = """
        with d as (
            select split, count(*) as documents, bool_and(is_sentence) as are_sentences,
                count(*) - count(distinct (case when has_own_id then document_id end, text_hash,
                    case when not has_own_id then document_key end)) as repeats
            from raw.documents where corpus = $1 group by split
        ), a as (select split, count(*) as annotations from raw.annotations where corpus = $1 group by split)
        select split, coalesce(documents, 0), are_sentences, repeats, coalesce(annotations, 0)
        from raw.splits left join d using (split) left join a using (split)
        where corpus = $1 order by split_order
    """
    for split, documents, are_sentences, repeats, annotations in con.execute(sql, [plan.corpus]).fetchall():
        remark = " (sentences: the files mark no documents)" if are_sentences else ""
        remark += f" ({repeats:,} repeated)" if repeats else ""
        counts = f"{counted(documents, 'document')}{remark}, {counted(annotations, 'annotation')}"
        log.info("  %s: %s%s", split, counts, _origin(plan, split))


def _conflicts(con: duckdb.DuckDBPyConnection, corpus: str) -> None:
    """Warn of an id with several texts. The build makes the findings for these."""
    sql = """
        select distinct document_id from raw.documents where corpus = ? and has_own_id
        group by split, document_id having min(text_hash) <> max(text_hash) order by document_id
    """
    if ids := [name for (name,) in con.execute(sql, [corpus]).fetchall()]:
        log.warning("  One id has different texts in a split, and each counts as a document: %s", _some(ids))


def _counting_pmids(con: duckdb.DuckDBPyConnection, corpus: str) -> None:
    """Warn if the PMIDs look like row numbers, as metadata would then describe unrelated articles."""
    sql = """
        select min(number), max(number)
        from (select try_cast(pmid as bigint) as number from raw.documents
            where corpus = ? and try_cast(document_id as bigint) = try_cast(pmid as bigint))
        having count(distinct number) >= ? and 2 * count(distinct number) > max(number)
    """
    for first, last in con.execute(sql, [corpus, _FEWEST_THAT_COUNT]).fetchall():
        message = (
            "  The ids %d to %d are taken for PMIDs. If they only count the documents, use --id-type none."
        )
        log.warning(message, first, last)


def _findings(con: duckdb.DuckDBPyConnection, corpus: str) -> None:
    rows = "from raw.findings where input_kind = 'corpus' and input_name = ?"
    skipped = con.execute(f"select file {rows} and kind = 'skipped_file' order by file", [corpus]).fetchall()
    if skipped:
        log.info("  Skipped: %s", _some([file for (file,) in skipped]))
    spoken = f"""select severity, message, list(file order by file) filter (not contains(message, file))
        {rows} and list_contains(?, kind) group by all order by all"""
    for severity, message, files in con.execute(spoken, [corpus, _KINDS_SHOWN_IN_FULL]).fetchall():
        (log.info if severity == "info" else log.warning)(
            "  %s%s", f"{_some(files)}: " if files else "", message
        )
    tally = f"""select severity, kind, count(*) {rows}
        and kind <> 'skipped_file' and not list_contains(?, kind)
        group by severity, kind order by severity = 'info', severity, kind"""
    if kinds := con.execute(tally, [corpus, _KINDS_SHOWN_IN_FULL]).fetchall():
        tell = log.info if kinds[0][0] == "info" else log.warning
        listed = ", ".join(f"{count:,} {kind} ({severity})" for severity, kind, count in kinds)
        tell("  Findings in %s: %s. After a build, the table `findings` lists them.", corpus, listed)


def announce(con: duckdb.DuckDBPyConnection, plan: Plan) -> None:
    sql = "select format, caveat, exists (from raw.label_rules where corpus = $1 and action <> 'rename')"
    ((form, caveat, filters),) = con.execute(
        f"{sql} from raw.corpora where corpus = $1", [plan.corpus]
    ).fetchall()
    log.info(
        "%s: read as %s%s", plan.corpus, form, " (counts are before labels are dropped)" if filters else ""
    )
    _splits(con, plan)
    _conflicts(con, plan.corpus)
    if plan.articles.id_type is None:
        _counting_pmids(con, plan.corpus)
    _findings(con, plan.corpus)
    if caveat:
        log.info("  Caveat: %s", caveat)
