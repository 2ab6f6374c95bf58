"""Loading one file, folder, archive or pattern of metadata."""

import hashlib
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import duckdb

from corpusdx_ingest._base import Finding, InputError, counted, log, progress
from corpusdx_ingest._files import StrPath, encoding_findings, find_files
from corpusdx_ingest._metadata import formats, store
from corpusdx_ingest._raw_rows import record_input

_FINDINGS_SHOWN = 5

_CONFLICTS = """
with facts as (
    select
        r.*,
        coalesce(r.pmid, r.pmcid, r.doi, concat_ws('/', r.corpus, r.split, r.document_id)) as id,
        coalesce(j.nlm_id, lower(j.title)) as journal
    from raw.article_records as r left join raw.journal_records as j using (input_name, journal_record)
    where r.source = 'table'
)
select id, arg_max(file, (file, line)), arg_max(line, (file, line))
from facts
group by id
having (count(distinct year) > 1 or count(distinct journal) > 1) and bool_or(input_name = ?)
order by 2, 3
"""


def input_name(path: StrPath) -> str:
    """The file's name and a hash of its whole path: unique, yet it shows no folder name in a report."""
    whole = Path(path).expanduser().resolve()
    return f"{whole.name} {hashlib.sha256(bytes(whole)).hexdigest()[:8]}"


def _conflicts(con: duckdb.DuckDBPyConnection, name: str) -> Iterator[Finding]:
    for article, file, line in con.execute(_CONFLICTS, [name]).fetchall():
        message = (
            f"Rows give {article} different years or journals. This row is the last, so its values are used."
        )
        yield Finding("metadata_conflict", "warning", message, file, line)


def describe(counts: Counter[str]) -> str:
    """The counts in words, such as `2 articles, 1 journal`."""
    return ", ".join(counted(n, what) for what, n in sorted(counts.items())) or "no records"


def load(con: duckdb.DuckDBPyConnection, path: StrPath, fingerprint: str, encoding: str | None) -> None:
    """Read `path` in place of what it held before."""
    name = input_name(path)
    store.forget(con, name)
    writer = store.Writer(con, name)
    with find_files([path], encoding=encoding) as found:
        detected = [(one.source, formats.detect(one)) for one in found]
        files = [(source, form) for source, form in detected if form]
        if not files:
            raise InputError(str(path), None, f"holds no metadata. {formats.EXPECTED}")
        with progress(f"Reading {path}", len(files), "files") as advance:
            for source, form in files:
                writer.add(source.name, formats.READERS[form](source))
                advance(1)
        writer.flush()
        message = "Skipped: it holds no metadata."
        skipped = [Finding("skipped_file", "info", message, one.name) for one, form in detected if not form]
        encodings = (finding for source, _ in files for finding in encoding_findings(source))
        findings = [*encodings, *writer.findings, *_conflicts(con, name), *skipped]
        record_input(con, store.KIND, name, fingerprint, files, findings)

    log.info("%s: %s", path, describe(writer.counts))
    findings.sort(key=lambda finding: finding.severity == "info")
    for finding in findings[:_FINDINGS_SHOWN]:
        say = log.info if finding.severity == "info" else log.warning
        say("%s%s: %s", finding.file, f", line {finding.line}" if finding.line else "", finding.message)
    if more := findings[_FINDINGS_SHOWN:]:
        log.info("The table `findings` has %s more after a build.", f"{len(more):,}")
