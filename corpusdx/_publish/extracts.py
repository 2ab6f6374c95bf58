"""Runs the report's queries on the marts. The rows of one query are an extract, which the dashboard draws."""

from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from functools import cache
from typing import Any

import duckdb

from corpusdx._base import StrPath, __version__
from corpusdx._freshness import ADDED_BY, Freshness, families_without_input, warn_of_edited_project
from corpusdx._models import OWN, marts
from corpusdx._publish.extract_queries import Query, queries
from corpusdx._publish.own_tables import own_query
from corpusdx._publish.pairs import Cut, Pairs
from corpusdx._publish.privacy import NOT_CORPUS_TEXT, NOT_CORPUS_TEXT_ANYWHERE, Paths
from corpusdx._publish.texts import held_texts
from corpusdx._warehouse import Connection, reading, rows
from corpusdx_dashboard import CUT, CUT_SUM, Data, Extract, Gap
from corpusdx_ingest import CorpusdxError
from corpusdx_ingest._base import cores

Row = dict[str, Any]

_BUNDLES = """
    select bundle, kind, list(distinct corpus order by corpus) as corpora
    from bundles
    group by bundle, kind
    order by
        kind = 'declared',
        case when kind <> 'declared' then min(corpus) end,
        kind = 'rest',
        kind = 'split',
        case when kind = 'split' then min(split_order) end,
        bundle
"""
_BUILD = "corpusdx build"
_PROSE = ("message", "detail")
_SMALL = 200_000
"""Up to so many annotations, DuckDB runs a query on one core, so several queries run side by side."""


class _Exporter:
    def __init__(self, con: Connection, freshness: Freshness, text: bool, all_pairs: bool) -> None:
        self.con, self.freshness, self.text = con, freshness, text
        self.fresh, self.idle, self.paths = freshness.marts(), families_without_input(con), Paths(con)
        if freshness.ignored:
            # The extracts of leakage also list the matches in other corpora.
            self.fresh = {name for name in self.fresh & marts().keys() if marts()[name].family != "leakage"}
        self.bundles = rows(con, _BUNDLES)
        self.pairs = Pairs(con, self.bundles, keep_all=all_pairs)

    def _gap(self, tables: set[str]) -> Gap | None:
        read = [marts()[name] for name in sorted(tables & marts().keys())]
        for mart in read:
            if mart.family in self.idle:
                return Gap(
                    f"No {mart.family.removesuffix('s')} is loaded.",
                    f"{ADDED_BY[mart.family]}, then corpusdx build",
                )
        for mart in read:
            if mart.name not in self.fresh:
                if self.freshness.ignored:
                    return Gap("Another corpus has changed since the last build.", _BUILD)
                return Gap(f"The {mart.family} family was left out of the last build.", _BUILD)
        return None

    def _tidy(self, found: list[Row], names: list[str]) -> None:
        """Take the user's folders out of the text columns `names`."""
        for name in {"file", *_PROSE}.intersection(names):
            tidy = cache(self.paths.file if name == "file" else self.paths.message)
            for row in found:
                row[name] = row[name] and tidy(row[name])

    def _with_stand_ins(self, query: Query) -> Query:
        return query.after({table: sql for table, sql in query.stand_ins.items() if self._gap({table})})

    def extracts(self, names: Iterable[str]) -> dict[str, Extract]:
        wanted = {name: self._with_stand_ins(queries()[name]) for name in sorted(names)}
        gaps = {name: self._gap(query.tables - query.stand_ins.keys()) for name, query in wanted.items()}
        cuts = {
            "comparisons": self.pairs.cut_of_comparisons(),
            "leaks": self.pairs.cut_of_leaks() if "leakage_matrix" in self.fresh else Cut(),
            None: Cut(),
        }
        is_small = self.con.execute("select count(*) from annotations").fetchall()[0][0] <= _SMALL
        cursors = {name: self.con.cursor() for name in wanted if not gaps[name]}
        with ThreadPoolExecutor(cores() if is_small else 1) as pool:
            try:
                jobs = {
                    name: pool.submit(self._extract, wanted[name], cuts[wanted[name].pairs], cursor)
                    for name, cursor in cursors.items()
                }
                return {
                    name: jobs[name].result()
                    if name in jobs
                    else Extract(query.sql, query.whole_order, query.by, gap=gaps[name])
                    for name, query in wanted.items()
                }
            finally:
                # After Ctrl-C or an error, the other queries are not waited for.
                pool.shutdown(wait=False, cancel_futures=True)
                for cursor in cursors.values():
                    with suppress(duckdb.Error):
                        cursor.interrupt()

    def own_tables(self) -> dict[str, Extract]:
        """The tables of the project's own models."""
        found = {}
        for table, built in sorted(self.freshness.built.items()):
            if (built.family, built.schema) != (OWN, "main"):
                continue
            if table in self.fresh:
                query, is_scoped = own_query(self.con, table)
                extract = self._extract(query, Cut(), self.con, NOT_CORPUS_TEXT_ANYWHERE)
                found[table] = replace(extract, is_scoped=is_scoped)
            else:
                found[table] = Extract("", "", None, gap=Gap("This table is out of date.", _BUILD))
        return found

    def _extract(
        self, query: Query, cut: Cut, cursor: Connection, harmless: frozenset[str] = NOT_CORPUS_TEXT
    ) -> Extract:
        result = cursor.execute(f"use warehouse; {query.capped(cut.condition)}")
        types = {name: str(kind) for name, kind, *_ in result.description}
        texts = [name for name in types if "VARCHAR" in types[name]]
        withheld = [name for name in texts if not self.text and name not in harmless]
        keys = [name for name in types if query.opens and name.endswith("document_key")]
        found = [dict(zip(types, row, strict=True)) for row in result.fetchall()]
        for row in found if withheld or keys else ():
            for name in withheld:
                del row[name]
            for name in keys:
                # As text, because JavaScript would round a 64-bit key.
                row[name] = str(row[name]) if self.text and row[name] is not None else None
        self._tidy(found, [name for name in texts if name not in withheld])
        if by := query.by:
            for row in found if by == "pair" else ():
                row["pair"] = self.pairs.labels[row["left_bundle"], row["right_bundle"]]
            subjects = (
                [row["pair"] for row in self.pairs.shown]
                if by == "pair"
                else [r["bundle"] for r in self.bundles]
            )
            place = {name: index for index, name in enumerate(subjects)}
            # A corpus that waits to be built is in the raw tables, but is no bundle yet.
            found = sorted((row for row in found if row[by] in place), key=lambda row: place[row[by]])
        columns = tuple(name for name in types if name not in (CUT, CUT_SUM, *withheld, *keys))
        return Extract(
            query.sql,
            query.whole_order,
            query.by,
            columns,
            tuple(found),
            tuple(withheld),
            cut_notes=cut.notes,
            is_scoped="scope" in columns,
            sums=query.sums,
        )


def exported(
    warehouse: StrPath | None,
    *,
    text: bool,
    names: Iterable[str] | None = None,
    all_pairs: bool = True,
    about: str | None = None,
    documents: bool = False,
) -> Data:
    """Read the extracts of `names`, or all of them. One whose marts are stale has no rows, and says why.

    Without `all_pairs`, a corpus of many splits has only its main pairs. With `about`, only the rows of that
    corpus need to be up to date. With `documents` and `text`, the texts that the rows point to are read too.
    """
    with reading(warehouse) as con:
        freshness = Freshness(con, [about] if about else [])
        freshness.require(*(mart.name for mart in marts().values() if mart.family in ("core", "scale")))
        warn_of_edited_project(con, warehouse)
        exporter = _Exporter(con, freshness, text, all_pairs)
        if not exporter.bundles:
            raise CorpusdxError(
                "The warehouse has no corpus. Load one with `corpusdx ingest corpus NAME PATH`."
            )
        unbuilt = marts().keys() - exporter.fresh
        extracts = exporter.extracts(names or queries())
        return Data(
            version=__version__,
            convention=rows(con, "select min(convention) as used from corpus_summary")[0]["used"],
            has_text=text,
            unbuilt=sorted({marts()[name].family for name in unbuilt}),
            scopes=rows(con, "select scope from scopes order by scope_order, scope"),
            bundles=exporter.bundles,
            pairs=exporter.pairs.shown,
            extracts=extracts,
            own={} if about else exporter.own_tables(),
            texts=held_texts(con, extracts) if documents else {},
        )
