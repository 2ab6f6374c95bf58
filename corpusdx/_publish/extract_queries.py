"""The queries behind the report, as the YAML in `queries/` gives them.

- `sql`, and `order`, which must leave no tie among the rows of one bundle, pair or corpus.
- `by`: which of the three its rows belong to. `leaks`: it has rows for any two splits that share documents.
- `cap`: only that many rows are kept of each such subject and each value of the columns in `per`. If those
  are the rows with the most of some count, `most` names it.
- `main_cap`: the cap of what readers look at first: whole corpora, main pairs, or the rows that meet `main`.
- `sums`: each row stands for several things, and this column counts them.
- `opens`: its rows point to documents, which the page holds.
- `steps`: named queries that `sql` reads. `stand_ins`: what to read in place of a mart that is not built.
"""

import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from textwrap import indent
from typing import NamedTuple

import yaml

from corpusdx_dashboard import CUT, CUT_SUM

_MAIN = {
    "bundle": "bundle in (select bundle from bundles where kind in ('corpus', 'declared'))",
    "pair": """(left_bundle, right_bundle) in (
        select left_bundle, right_bundle from comparisons where is_headline or corpus is null
    )""",
}


class Query(NamedTuple):
    sql: str
    order: str
    by: str | None = None
    cap: int | None = None
    per: str | None = None
    most: str | None = None
    leaks: bool = False
    main_cap: int | None = None
    main: str | None = None
    sums: str | None = None
    opens: bool = False
    stand_ins: Mapping[str, str] = {}

    @property
    def tables(self) -> set[str]:
        """The names of the tables and CTEs that the query reads."""
        return set(re.findall(r"\b(?:from|join) (\w+)", self.sql))

    @property
    def pairs(self) -> str | None:
        """The kind of pairs of bundles that its rows belong to, if any."""
        return "leaks" if self.leaks else "comparisons" if self.by == "pair" else None

    @property
    def _keys(self) -> list[str]:
        return ["left_bundle", "right_bundle"] if self.by == "pair" else [self.by] if self.by else []

    @property
    def whole_order(self) -> str:
        return ", ".join([*self._keys, self.order])

    @property
    def groups(self) -> str:
        return ", ".join(filter(None, [*self._keys, self.per]))

    def after(self, steps: Mapping[str, str]) -> "Query":
        """Return the query with `steps` in front of it, as common table expressions."""
        if not steps:
            return self
        named = ",\n".join(f"{name} as (\n{indent(sql.strip(), '    ')}\n)" for name, sql in steps.items())
        rest = f",\n{self.sql.removeprefix('with ')}" if self.sql.startswith("with ") else f"\n{self.sql}"
        return self._replace(sql=f"with {named}{rest}")

    def capped(self, condition: str = "true") -> str:
        """Return the SQL for the rows that the report holds, among those that meet `condition`."""
        found = f"select * from ({self.sql}) where {condition}"
        if self.cap is None:
            return f"select * from ({found}) as found order by {self.whole_order}, hash(found)"
        group = f"partition by {self.groups or 'true'}"
        weight = self.sums or "1"
        sized = f"""
            select *, count(*) over ({group}) as _size, sum({weight}) over ({group}) as _sum from ({found})
        """
        if self.most:
            # Sorting only the rows that can be among the first is much quicker than sorting all.
            keys = self.groups.split(", ")
            sized = f"""
                with found as materialized ({found})
                select found.*, _size, _sum from found
                join (
                    select
                        {self.groups}, count(*) as _size, sum({weight}) as _sum,
                        max({self.most}, {self.main_cap or self.cap})[-1] as _least
                    from found group by all
                ) as sizes on {" and ".join(f"found.{key} is not distinct from sizes.{key}" for key in keys)}
                where {self.most} >= _least
            """
        cap = str(self.cap)
        if self.main_cap:
            cap = f"case when {self.main or _MAIN[str(self.by)]} then {self.main_cap} else {cap} end"
        cut = f"case when _place = _cap then _size - _cap else 0 end as {CUT}"
        if self.sums:
            rest = f"cast(_sum - sum({weight}) over ({group}) as bigint)"
            cut += f", case when _place = _cap then {rest} else 0 end as {CUT_SUM}"
        return f"""
            select * exclude (_place, _cap, _size, _sum), {cut}
            from (
                select *, row_number() over ({group} order by {self.order}) as _place, {cap} as _cap
                from ({sized})
            )
            where _place <= _cap
            order by {", ".join(filter(None, [self.whole_order, self.groups, "_place"]))}
        """


@cache
def queries() -> dict[str, Query]:
    loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
    found = {}
    for path in sorted(Path(__file__).with_name("queries").glob("*.yml")):
        for name, query in yaml.load(path.read_bytes(), loader).items():
            steps = query.pop("steps", {})
            found[name] = Query(**{**query, "sql": query["sql"].strip()}).after(steps)
    return found
