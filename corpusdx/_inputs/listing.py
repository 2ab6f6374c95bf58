"""Listing and removing what a warehouse holds: corpora, terminologies, metadata, systems and piles."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, Literal

from corpusdx._base import StrPath
from corpusdx._inputs.parquet.state import refuse_change_of_corpora
from corpusdx._inputs.piles import delete_pile, listed_piles
from corpusdx._inputs.systems import delete_system, listed_runs, runs_named
from corpusdx._warehouse import Connection, reading, rows, writing
from corpusdx_ingest import CorpusdxError
from corpusdx_ingest._base import log, nearest
from corpusdx_ingest._corpus import delete_corpus
from corpusdx_ingest._metadata import forget as forget_metadata
from corpusdx_ingest._parquet import corpus_folder
from corpusdx_ingest._terminology import remove as remove_terminology

_REMOVERS: dict[str, Callable[[Connection, str], None]] = {
    "corpus": delete_corpus,
    "terminology": remove_terminology,
    "metadata": forget_metadata,
    "system": delete_system,
    "pile": delete_pile,
}


def list_inputs(*, warehouse: StrPath | None = None) -> list[dict[str, Any]]:
    """The corpora, terminologies, metadata, systems' runs and scanned piles in the warehouse.

    `splits` and `documents` are None for terminologies and metadata. A run has its bundle under `splits`.
    A pile has the splits that were sought in it. Documents are counted as the files give them.
    """
    sql = """
        with files as (
            select input_kind, input_name, count(*) as files, sum(bytes)::bigint as bytes,
                string_agg(distinct format, ', ' order by format) as format
            from raw.input_files group by all
        )
        select input_kind as kind, input_name as name, recipe,
            coalesce(corpora.format, files.format) as format,
            (select list(split order by split_order) from raw.splits where corpus = corpora.corpus) as splits,
            (select nullif(count(*), 0) from raw.documents where corpus = corpora.corpus) as documents,
            coalesce(files, 0) as files, coalesce(bytes, 0) as bytes
        from raw.inputs
        left join files using (input_kind, input_name)
        left join raw.corpora on input_kind = 'corpus' and corpus = input_name
        order by kind, name
    """
    with reading(warehouse) as con:
        more = {"system": listed_runs(con), "pile": listed_piles(con)}
        return [row | more.get(row["kind"], {}).get(row["name"], {}) for row in rows(con, sql)]


def _one_input(con: Connection, name: str, kind: str | None) -> tuple[str, str]:
    stored = con.execute("select input_kind, input_name from raw.inputs order by all").fetchall()
    inputs: list[tuple[str, str]] = [row for row in stored if kind in (None, row[0])]
    inputs = [row for row in inputs if row[0] != "system"]
    if kind in (None, "system"):
        names = [run["name"] for run in listed_runs(con).values()] + ([name] if runs_named(con, name) else [])
        inputs += [("system", one) for one in dict.fromkeys(names)]
    # Metadata is listed under its file's name and a hash of the path; the name alone may do.
    found = [row for row in inputs if row[1] == name] or [
        row for row in inputs if row[0] == "metadata" and row[1].rpartition(" ")[0] == name
    ]
    if not found:
        hint = nearest(name, (row[1] for row in inputs))
        raise CorpusdxError(f"The warehouse has no {kind or 'input'} named {name!r}. {hint}")
    if found[1:]:
        choices = " or ".join(f"the {row[0]} {row[1]!r}" for row in found)
        raise CorpusdxError(f"{name!r} could be {choices}. Give the whole name, and --kind.")
    return found[0]


def remove(
    name: str,
    *,
    kind: Literal["corpus", "terminology", "metadata", "system", "pile"] | None = None,
    warehouse: StrPath | None = None,
) -> None:
    """Take a corpus, a terminology, metadata, a system or a pile out of the warehouse. Files stay.

    `name` is as `list_inputs` gives it. `kind` is needed only where two inputs share a name.
    A system is NAME for all its runs or NAME/RUN for one; with @BUNDLE after that, only those on the bundle.
    """
    with reading(warehouse) as con:
        found_kind, name = _one_input(con, name, kind)
        if found_kind == "corpus":
            refuse_change_of_corpora(con, f"Delete its folder {corpus_folder(Path(), name)}, then build.")
    with writing(warehouse) as con:
        _REMOVERS[found_kind](con, name)
    log.info("%s: removed.", name)
