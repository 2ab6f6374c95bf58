"""A read-only warehouse filtered to one scope, in which the decision tools keep temporary tables."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from corpusdx._base import Names, StrPath, listed, one_of
from corpusdx._freshness import require_fresh, warn_of_edited_project
from corpusdx._warehouse import Connection, get_setting, reading, rows
from corpusdx_ingest import CorpusdxError
from corpusdx_ingest._base import log

Row = dict[str, Any]

STRATA = ("memorized", "synonym", "new_concept", "unseen")

_MARTS = ("annotations", "bundles", "comparisons", "documents", "scopes")
_SCOPE_MARTS = ("link_concepts", "scope_mentions", "scope_splits")
SCOPED_MARTS = (*_MARTS, *_SCOPE_MARTS)
"""What every tool reads."""


def some(names: Sequence[object], most: int = 5) -> str:
    return ", ".join(map(str, names[:most])) + (", ..." if len(names) > most else "")


def ratio(part: float, whole: float) -> float | None:
    return part / whole if whole else None


def _script(name: str) -> str:
    return (Path(__file__).parent / f"{name}.sql").read_text(encoding="utf-8")


class TempTables:
    """A connection in which a tool keeps temporary tables, and the tool's warnings. It needs no mart."""

    def __init__(self, con: Connection) -> None:
        self.con = con
        self.warnings: list[Row] = []

    def run(self, script: str, **parameters: object) -> list[Row]:
        """Run the statements of a file of SQL in this package, and return the rows of the last."""
        result: list[Row] = []
        for statement in self.con.extract_statements(_script(script)):
            result = self.rows(
                statement.query, **{name: parameters[name] for name in statement.named_parameters}
            )
        return result

    def arrays(self, script: str, **parameters: object) -> list[NDArray[Any]]:
        """The columns of the one query in a file of SQL."""
        columns = self.con.execute(_script(script), parameters or None).fetchnumpy()
        return [np.asarray(column) for column in columns.values()]

    def rows(self, sql: str, **parameters: object) -> list[Row]:
        return rows(self.con, sql, parameters or None)

    def column(self, sql: str, **parameters: object) -> list[Any]:
        return [row[0] for row in self.con.execute(sql, parameters or None).fetchall()]

    def table(self, name: str, columns: str, content: Iterable[Sequence[object]]) -> None:
        """Make a temporary table; `columns` are spelt as in SQL."""
        self.con.execute(f"create or replace temp table {name} ({columns})")
        schema = pa.table(self.con.sql(f"from {name}")).schema
        if values := list(zip(*content, strict=True)):
            arrays = [pa.array(column, field.type) for column, field in zip(values, schema, strict=True)]
            self.con.register("content", pa.table(arrays, schema=schema))
            self.con.execute(f"insert into {name} from content")
            self.con.unregister("content")

    def warn(self, kind: str, message: str) -> None:
        log.warning("Warning: %s", message)
        self.warnings.append({"kind": kind, "message": message})


class ScopedWarehouse(TempTables):
    def __init__(self, con: Connection, scope: str) -> None:
        super().__init__(con)
        self.scope, self.convention = scope, get_setting(con, "convention")
        self.bundles: dict[str, list[tuple[str, str]]] = {}
        """The corpus and split of each member, in the order of the splits."""
        members = "select bundle, corpus, split from bundles order by corpus, split_order, split, bundle"
        for bundle, corpus, split in con.execute(members).fetchall():
            self.bundles.setdefault(bundle, []).append((corpus, split))
        one_of(self.column("select scope from scopes"), "scope", scope)
        con.execute("set variable scope = ?", [scope])
        self.run("scoped_warehouse")

    def splits(self, bundles: Names) -> list[tuple[str, str]]:
        for bundle in (names := listed(bundles)):
            one_of(list(self.bundles), "corpus, split or bundle", bundle)
        return list(dict.fromkeys(member for bundle in names for member in self.bundles[bundle]))

    def add_side(self, side: str, bundles: Names) -> int:
        """List these bundles' documents in `document_sides` under `side`, and return their number."""
        self.table("side_splits", "corpus varchar, split varchar", self.splits(bundles))
        sql = "insert into document_sides select $side, document_key from documents natural join side_splits"
        return int(self.column(sql, side=side)[0])

    def add_nonempty_side(self, side: str, bundles: Names) -> int:
        if not (documents := self.add_side(side, bundles)):
            raise CorpusdxError(f"{some(listed(bundles))} has no documents.")
        return documents

    def held_out(self, corpus: str) -> str | None:
        """The bundle of the split on which a corpus is mainly scored, if it has one."""
        sql = (
            "select bundle from bundles semi join documents using (corpus, split) "
            "where kind = 'split' and corpus = $corpus and is_held_out "
            "order by bundle not in (select right_bundle from comparisons where is_headline), split_order"
        )
        return next(iter(self.column(sql, corpus=corpus)), None)

    def roles(self, corpus: str) -> dict[str, str]:
        """The role of each split of a corpus."""
        return dict(self.con.execute("select split, role from bundles where bundle = ?", [corpus]).fetchall())

    def corpora(self) -> list[str]:
        return list(dict.fromkeys(corpus for members in self.bundles.values() for corpus, _ in members))

    def answer(self, **content: object) -> Row:
        return {"scope": self.scope, "convention": self.convention, **content, "warnings": self.warnings}


@contextmanager
def open_scoped(
    warehouse: StrPath | None, scope: str, *marts: str, about: Iterable[Names | None] = ()
) -> Iterator[ScopedWarehouse]:
    """Open the warehouse for a tool. It refuses if the core marts or `marts` are out of date.

    A tool that reads only the rows of some bundles names them in `about`, so that it can answer while
    another corpus waits to be built.
    """
    bundles = [bundle for names in about for bundle in listed(names or ())]
    with reading(warehouse) as con:
        require_fresh(con, *SCOPED_MARTS, *marts, about=bundles)
        warn_of_edited_project(con, warehouse)
        yield ScopedWarehouse(con, scope)
