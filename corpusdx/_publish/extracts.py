"""Runs the report's queries on the marts. The rows of one query are an extract, which the dashboard draws."""

from collections.abc import Iterable
from typing import Any

from corpusdx._base import StrPath
from corpusdx._freshness import ADDED_BY, Freshness, families_without_input, warn_of_edited_project
from corpusdx._models import BUILD_ON_DUCKDB, marts
from corpusdx._publish.extract_queries import Query, queries
from corpusdx._publish.privacy import NOT_CORPUS_TEXT, Paths
from corpusdx._version import __version__
from corpusdx._warehouse import Connection, reading, rows
from corpusdx_dashboard import CUT, Data, Extract, Gap
from corpusdx_ingest import CorpusdxError

Row = dict[str, Any]

_BUNDLES = """
    select bundle, kind, list(distinct corpus order by corpus) as corpora
    from bundles
    group by bundle, kind
    order by
        kind = 'declared',
        case when kind <> 'declared' then min(corpus) end,
        kind = 'split',
        case when kind = 'split' then min(split_order) end,
        bundle
"""
_BUILD = "corpusdx build"
_PROSE = ("message", "detail")


def _pairs(con: Connection, bundles: list[Row]) -> list[Row]:
    place = {row["bundle"]: index for index, row in enumerate(bundles)}
    found = []
    for row in rows(con, "select * from comparisons"):
        left, right, corpus = row["left_bundle"], row["right_bundle"], row["corpus"]
        suites = row["suites"].split(", ")
        choices = ["main"] if row["is_headline"] or suites != ["splits"] else []
        label = f"{left} → {right}"
        if corpus is not None:
            choices.append(f"{left[len(corpus) + 1 :]}-{right[len(corpus) + 1 :]}")
            label = f"{left} → {right[len(corpus) + 1 :]}"
        choices += ["all", *suites]
        pair = {"pair": label, "left_bundle": left, "right_bundle": right, "choices": choices}
        found.append(pair | {"corpora": bundles[place[right]]["corpora"]})
    return sorted(found, key=lambda pair: (place[pair["right_bundle"]], place[pair["left_bundle"]]))


class _Exporter:
    def __init__(self, con: Connection, freshness: Freshness, text: bool) -> None:
        self.con, self.freshness, self.text = con, freshness, text
        self.fresh, self.idle, self.paths = freshness.marts(), families_without_input(con), Paths(con)
        self.bundles = rows(con, _BUNDLES)
        self.pairs = _pairs(con, self.bundles)
        self.labels = {(row["left_bundle"], row["right_bundle"]): row["pair"] for row in self.pairs}

    def _gap(self, query: Query) -> Gap | None:
        read = [marts()[name] for name in sorted(query.tables & marts().keys())]
        for mart in read:
            if mart.family in self.idle:
                return Gap(f"No {mart.family} is loaded.", f"{ADDED_BY[mart.family]}, then corpusdx build")
        for mart in read:
            if mart.name not in self.fresh:
                if why := self.freshness.left_to_duckdb([mart.name]):
                    return Gap(why, BUILD_ON_DUCKDB)
                return Gap(f"The {mart.family} family was left out of the last build.", _BUILD)
        return None

    def _tidy(self, row: Row, by: str | None) -> None:
        if by == "pair":
            row["pair"] = self.labels[row["left_bundle"], row["right_bundle"]]
        if row.get("file"):
            row["file"] = self.paths.file(row["file"])
        for name in _PROSE:
            if row.get(name):
                row[name] = self.paths.message(row[name])

    def extract(self, query: Query) -> Extract:
        if gap := self._gap(query):
            return Extract(query.sql, query.whole_order, query.by, gap=gap)
        result = self.con.execute(query.capped())
        types = {name: str(kind) for name, kind, *_ in result.description}
        withheld = [
            name
            for name in types
            if not self.text and "VARCHAR" in types[name] and name not in NOT_CORPUS_TEXT
        ]
        found = [dict(zip(types, row, strict=True)) for row in result.fetchall()]
        for row in found:
            for name in withheld:
                del row[name]
            self._tidy(row, query.by)
        if by := query.by:
            subjects = (
                [row["pair"] for row in self.pairs] if by == "pair" else [r["bundle"] for r in self.bundles]
            )
            place = {name: index for index, name in enumerate(subjects)}
            found.sort(key=lambda row: place[row[by]])
        columns = tuple(name for name in types if name != CUT and name not in withheld)
        return Extract(query.sql, query.whole_order, query.by, columns, tuple(found), tuple(withheld))


def exported(warehouse: StrPath | None, *, text: bool, names: Iterable[str] | None = None) -> Data:
    """Read the extracts of `names`, or all of them. One whose marts are stale has no rows, and says why."""
    with reading(warehouse) as con:
        freshness = Freshness(con)
        freshness.require(*(mart.name for mart in marts().values() if mart.family in ("core", "scale")))
        warn_of_edited_project(con, warehouse)
        exporter = _Exporter(con, freshness, text)
        if not exporter.bundles:
            raise CorpusdxError(
                "The warehouse has no corpus. Load one with `corpusdx ingest corpus NAME PATH`."
            )
        unbuilt = marts().keys() - exporter.fresh
        return Data(
            version=__version__,
            convention=rows(con, "select min(convention) as used from corpus_summary")[0]["used"],
            has_text=text,
            unbuilt=sorted({marts()[name].family for name in unbuilt}),
            build_command=BUILD_ON_DUCKDB if freshness.left_to_duckdb(unbuilt) else _BUILD,
            scopes=rows(con, "select scope from scopes order by scope_order, scope"),
            bundles=exporter.bundles,
            pairs=exporter.pairs,
            extracts={name: exporter.extract(queries()[name]) for name in sorted(names or queries())},
        )
