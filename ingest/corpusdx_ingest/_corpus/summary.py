"""What an ingest tells the user about the corpus that it has stored."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from operator import itemgetter
from posixpath import commonpath

import duckdb

from corpusdx_ingest._base import counted, log
from corpusdx_ingest._corpus.plan import Plan
from corpusdx_ingest._corpus.unread_files import NO_PART

_SHOWN = 5
_FEWEST_THAT_COUNT = 5
_LABELS_SHOWN = 10
_MESSAGES_OF_A_KIND = 8
_FINDINGS = "from raw.findings where input_kind = 'corpus' and input_name = ?"


def _some(names: Sequence[str], shown: int = _SHOWN) -> str:
    return ", ".join(names[:shown]) + (f" and {len(names) - shown:,} more" if names[shown:] else "")


def _origin(plan: Plan, split: str) -> str:
    if assignment := plan.own_splits or plan.published_splits:
        listed = list(dict.fromkeys(entry.file for entry in assignment.entries if entry.split == split))
        return f", as listed in {_some(listed)}" if listed else ""
    names = plan.kept_files.get(split) or [file.source.name for file in plan.files if file.split == split]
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


def _labels_and_links(con: duckdb.DuckDBPyConnection, corpus: str) -> None:
    sql = """
        with uses as (
            select label, link, count(*) as uses from raw.annotations where corpus = $1 group by all
        ),
        links as (
            select link, list(distinct resource order by resource) filter (not is_nil) as resources
            from raw.link_identifiers where corpus = $1 group by link
        )
        select label, resources, link is not null, sum(uses) from uses left join links using (link)
        group by all order by all
    """
    labels: Counter[str] = Counter()
    resources: Counter[str] = Counter()
    linked = nil = 0
    for label, own, has_link, uses in con.execute(sql, [corpus]).fetchall():
        labels[label] += uses
        resources.update(dict.fromkeys(own or (), uses))
        linked += uses if own else 0
        nil += uses if has_link and not own else 0
    if not labels:
        log.warning("  No annotations were read. If the files have some, check --format and --reader.")
        return
    listed = _some([f"{label} {uses:,}" for label, uses in labels.most_common()], _LABELS_SHOWN)
    whole = " (after a build, `label_distribution` has all)" if len(labels) > _LABELS_SHOWN else ""
    log.info("  %s: %s%s", counted(len(labels), "label"), listed, whole)
    said, total = "none", labels.total()
    if linked:
        names = _some([name for name, _ in resources.most_common()])
        # Rounded down, so that 100% means all.
        said = f"{linked:,} of {total:,} ({1000 * linked // total / 10:g}%), to {names}"
    log.info("  Linked: %s%s", said, f"; {nil:,} NIL" if nil else "")


def _skipped(con: duckdb.DuckDBPyConnection, corpus: str) -> None:
    sql = f"""select message, list(file order by file) {_FINDINGS} and kind = 'skipped_file'
        group by message order by message"""
    for message, files in con.execute(sql, [corpus]).fetchall():
        log.info("  Skipped: %s%s", _some(files), "" if message == NO_PART else f". {message}")


def _findings(con: duckdb.DuckDBPyConnection, corpus: str) -> None:
    """Print what was found about whole files, and count what was found in single documents."""
    sql = f"""select severity, kind, message,
            list(distinct file order by file) filter (not contains(message, file))
        {_FINDINGS} and kind <> 'skipped_file' and document_id is null
        group by 1, 2, 3 order by severity = 'info' desc, severity, kind, message"""
    for (severity, kind), group in groupby(con.execute(sql, [corpus]).fetchall(), itemgetter(0, 1)):
        tell, rows = log.info if severity == "info" else log.warning, list(group)
        for _, _, message, files in rows[:_MESSAGES_OF_A_KIND]:
            tell("  %s%s", f"{_some(files, 2 if len(files) == 2 else 1)}: " if files else "", message)
        if more := len(rows[_MESSAGES_OF_A_KIND:]):
            tell("  ... and %s more of the kind %s. After a build, `findings` lists them.", f"{more:,}", kind)
    tally = f"""select severity, kind, count(*) {_FINDINGS} and document_id is not null
        group by severity, kind order by severity = 'info', severity, kind"""
    if kinds := con.execute(tally, [corpus]).fetchall():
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
    _labels_and_links(con, plan.corpus)
    _skipped(con, plan.corpus)
    _conflicts(con, plan.corpus)
    if plan.articles.id_type is None:
        _counting_pmids(con, plan.corpus)
    _findings(con, plan.corpus)
    if caveat:
        log.info("  Caveat: %s", caveat)
