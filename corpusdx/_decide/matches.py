"""Find the documents that two sides share, and group duplicates."""

from collections.abc import Iterable, Sequence

from corpusdx._decide.scoped_warehouse import ScopedWarehouse

MARTS = ("duplicate_edges", "leaked_documents")


def find_shared(scoped: ScopedWarehouse, table: str, side: str, other: str) -> None:
    """Make `table`: the documents of `side` that have a match among those of `other`."""
    scoped.run("matches", side=side, other=other)
    scoped.con.execute(f"create or replace temp table {table} as from matches")


def groups_of(keys: Sequence[int], edges: Iterable[tuple[int, int]]) -> list[int]:
    """For each key, the number of its connected part; parts are numbered in the order of the keys."""
    parents = {key: key for key in keys}

    def root(key: int) -> int:
        while parents[key] != key:
            parents[key] = parents[parents[key]]
            key = parents[key]
        return key

    for one, other in edges:
        if one in parents and other in parents:
            parents[root(one)] = root(other)
    numbers: dict[int, int] = {}
    return [numbers.setdefault(root(key), len(numbers)) for key in keys]
