"""What scans have found in piles of training text, in the raw tables. Callers hold a transaction."""

from collections.abc import Iterable, Sequence
from typing import Any

from corpusdx._warehouse import Connection, rows
from corpusdx_ingest._base import Finding, log
from corpusdx_ingest._raw_rows import forget_input, insert, record_input


def delete_pile(con: Connection, name: str) -> None:
    for table in ("piles", "pile_matches"):
        con.execute(f"delete from raw.{table} where pile = ?", [name])
    forget_input(con, "pile", name)


def store_pile(
    con: Connection, pile: Sequence[Any], matches: Sequence[Sequence[Any]], findings: Iterable[Finding]
) -> None:
    """Store a row of raw.piles with its matches. Those of other corpora stay if the pile is as it was."""
    name = pile[0]
    earlier = con.execute("delete from raw.piles where pile = ? returning *", [name]).fetchall()
    # The last column is left out: how many stretches a text file has depends on what is sought.
    if earlier and earlier[0][:-1] != tuple(pile[:-1]):
        log.warning(
            "Warning: this scan replaces one of other files under the name %r. --pile names it otherwise.",
            name,
        )
        delete_pile(con, name)
    corpora = sorted({match[1] for match in matches})
    con.execute("delete from raw.pile_matches where pile = ? and corpus in ?", [name, corpora])
    insert(con, "piles", [pile])
    insert(con, "pile_matches", matches)
    record_input(con, "pile", name, "", (), findings)


def listed_piles(con: Connection) -> dict[str, dict[str, Any]]:
    """What `list` shows of each pile, by its name."""
    sql = """
        select pile, format, files, bytes, texts as documents, splits
        from raw.piles
        natural join (
            select pile, list_sort(list(distinct corpus || '/' || split)) as splits
            from raw.pile_matches group by pile
        )
    """
    return {row.pop("pile"): row for row in rows(con, sql)}
