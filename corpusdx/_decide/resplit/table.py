"""Writes a table of splits, and applies one to a loaded corpus."""

import shutil
from collections.abc import Sequence
from itertools import count
from pathlib import Path

from corpusdx._base import StrPath, replacing, to_csv
from corpusdx._decide.scoped_warehouse import ScopedWarehouse
from corpusdx_ingest import InputError, Source
from corpusdx_ingest._base import Finding, log
from corpusdx_ingest._corpus import Placed, read_exclusions, read_splits_table
from corpusdx_ingest._files import sha256

_NOT_PLAIN_TEXT = ("=", "+", "-", "@", "#")


def write_table(scoped: ScopedWarehouse, corpus: str, frozen: Sequence[str], path: Path) -> None:
    """Write the split of the temporary table `placed`."""
    scoped.run("resplit/files", corpus=corpus)
    rows = scoped.run("resplit/rows", corpus=corpus, frozen=frozen)
    for row in rows:
        if row["document_id"].startswith(_NOT_PLAIN_TEXT):
            row["document_id"] = "'" + row["document_id"]
    with replacing(path) as draft:
        text = to_csv(list(rows[0]), (list(row.values()) for row in rows))
        draft.write_text(text + "\n", encoding="utf-8", newline="")


def splits_by_table(scoped: ScopedWarehouse, corpus: str, table: StrPath) -> list[tuple[int, str]]:
    """The key and split of each document that the table gives one, as in `ingest corpus --splits`."""
    path = Path(table).expanduser()
    if read_exclusions(source := Source(path, str(path))):
        cause = "is an exclusion list, not a table of splits. Leave out its documents with --without-matches."
        raise InputError(source.name, None, cause)
    assignment = read_splits_table(source, "document_id")
    scoped.run("resplit/files", corpus=corpus)
    rows = scoped.con.execute(
        "select document_keys, document_id, pmid, pmcid, doi, file, line, original_split, original_split "
        "from in_files order by place"
    ).fetchall()
    findings: list[Finding] = []
    placed = assignment.apply([Placed(place, *row[1:]) for place, row in enumerate(rows)], findings)
    for kind in dict.fromkeys(one.kind for one in findings if one.severity != "info"):
        first, *others = (one.message for one in findings if one.kind == kind)
        scoped.warn(kind, first + (f" So it is with {len(others):,} more." if others else ""))
    return [(key, one.split) for one in placed for key in rows[one.key][0] or ()]


def is_loaded_table(scoped: ScopedWarehouse, corpus: str, path: Path) -> bool:
    """Whether the file is the table that gave the corpus its splits, which a new proposal may succeed."""
    sql = "select sha256 from raw.input_files where input_name = $corpus and format = 'splits table'"
    return path.is_file() and sha256(path) in scoped.column(sql, corpus=corpus)


def keep_a_copy(path: Path) -> None:
    names = (path.with_name(f"{path.name}.{number}.bak") for number in count(1))
    copy = shutil.copy2(path, next(name for name in names if not name.exists()))
    log.info("The loaded table of splits is kept as %s.", copy)
