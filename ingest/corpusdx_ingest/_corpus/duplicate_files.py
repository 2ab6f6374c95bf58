"""Refusing files that are copies of each other, since every figure would count their documents twice."""

from collections import Counter
from posixpath import dirname

import duckdb

from corpusdx_ingest._base import CorpusdxError
from corpusdx_ingest._corpus.layers import TWO_FORMATS, TWO_VERSIONS
from corpusdx_ingest._corpus.plan import CorpusFile, Plan

_FEWEST_DOCUMENTS_OF_A_COPY = 2


def _two_formats(one: CorpusFile, other: CorpusFile, verb: str) -> CorpusdxError:
    return CorpusdxError(
        f"{one.source.name} ({one.format}) and {other.source.name} ({other.format}) {verb} the same "
        f"documents in two formats. {TWO_FORMATS}"
    )


def _repeats(con: duckdb.DuckDBPyConnection, column: str, condition: str) -> list[tuple[int, int, int]]:
    """Each file with an earlier one of its split, and how many documents it repeats from there."""
    sql = f"""
        select file_order, earlier, count(*)
        from (
            select file_order, min(file_order) over (partition by split, {column}) as earlier
            from documents where {condition}
        )
        where earlier < file_order group by all order by all
    """
    return con.execute(sql).fetchall()


def refuse_copies(con: duckdb.DuckDBPyConnection, plan: Plan) -> None:
    files = plan.files
    if len(files) == len({file.split for file in files}):
        return
    same_texts = _repeats(con, "text_hash", "text <> ''")
    if len({file.format for file in files}) > 1:
        for later, earlier, _ in (*same_texts, *_repeats(con, "document_id", "has_own_id")):
            if files[later].format != files[earlier].format:
                raise _two_formats(files[earlier], files[later], "hold")
        # A format with no ids has usually respaced the text too, so nothing shows whether it is a copy.
        firsts = {(file.split, file.format): file for file in reversed(files) if not file.is_named}
        for (order,) in con.execute(
            "select distinct file_order from documents where not has_own_id order by 1"
        ).fetchall():
            for (split, form), other in firsts.items():
                if split == files[order].split and form != files[order].format:
                    raise _two_formats(other, files[order], "may hold")

    if not plan.has_folds:
        _refuse_versions(con, plan, same_texts)
        return
    # The training files of different folds repeat each other by design.
    for fold in dict.fromkeys(file.fold for file in files):
        orders = ", ".join(str(file.order) for file in files if file.fold == fold)
        _refuse_versions(con, plan, _repeats(con, "text_hash", f"text <> '' and file_order in ({orders})"))


def _refuse_versions(con: duckdb.DuckDBPyConnection, plan: Plan, repeats: list[tuple[int, int, int]]) -> None:
    """Refuse a file that mostly repeats another. One-document files are compared by folder."""
    containers: dict[int, tuple[str, str]] = {}
    sizes: Counter[tuple[str, str]] = Counter()
    for order, count in con.execute("select file_order, count(*) from documents group by all").fetchall():
        file = plan.files[order]
        containers[order] = file.split, file.source.name if count > 1 else dirname(file.source.name) or "."
        sizes[containers[order]] += count
    shared: Counter[tuple[tuple[str, str], tuple[str, str]]] = Counter()
    for later, earlier, count in repeats:
        if containers[later] != containers[earlier] and not (
            plan.files[later].is_named and plan.files[earlier].is_named
        ):
            shared[containers[later], containers[earlier]] += count
    for (copy, original), count in shared.items():
        if count >= _FEWEST_DOCUMENTS_OF_A_COPY and count > min(sizes[copy], sizes[original]) / 2:
            raise CorpusdxError(
                f"{copy[1]} repeats {count:,} documents of {original[1]} in the split {copy[0]!r}: "
                + TWO_VERSIONS
            )
