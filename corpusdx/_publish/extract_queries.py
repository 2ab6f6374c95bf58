"""The queries behind the report, as the YAML in `queries/` gives them.

A query has `sql`, and `order`, which must leave no tie among the rows of one bundle, pair or corpus.
`by` says which of the three its rows belong to. With `cap`, only that many rows are kept of each such
subject and each value of the columns in `per`. If those are the rows with the most of some count, `most`
names it. `leaks` marks a query that has rows for any two splits that share documents.
"""

import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

import yaml

from corpusdx_dashboard import CUT

_KEYS = {"bundle": ["bundle"], "pair": ["left_bundle", "right_bundle"], "corpus": ["corpus"], None: []}


class Query(NamedTuple):
    sql: str
    order: str
    by: str | None = None
    cap: int | None = None
    per: str | None = None
    most: str | None = None
    leaks: bool = False

    @property
    def tables(self) -> set[str]:
        """The names of the tables and CTEs that the query reads."""
        return set(re.findall(r"\b(?:from|join) (\w+)", self.sql))

    @property
    def pairs(self) -> str | None:
        """The kind of pairs of bundles that its rows belong to, if any."""
        return "leaks" if self.leaks else "comparisons" if self.by == "pair" else None

    @property
    def whole_order(self) -> str:
        return ", ".join([*_KEYS[self.by], self.order])

    @property
    def groups(self) -> str:
        return ", ".join(filter(None, [*_KEYS[self.by], self.per]))

    def capped(self, condition: str = "true") -> str:
        """Return the SQL for the rows that the report holds, among those that meet `condition`."""
        found = f"select * from ({self.sql}) where {condition}"
        if self.cap is None:
            return f"select * from ({found}) as found order by {self.whole_order}, hash(found)"
        sized = f"select *, count(*) over (partition by {self.groups}) as _size from ({found})"
        if self.most:
            # Sorting only the rows that can be among the first is much quicker than sorting all.
            keys = self.groups.split(", ")
            sized = f"""
                with found as materialized ({found})
                select found.*, _size from found
                join (
                    select {self.groups}, count(*) as _size, max({self.most}, {self.cap})[-1] as _least
                    from found group by all
                ) as sizes on {" and ".join(f"found.{key} is not distinct from sizes.{key}" for key in keys)}
                where {self.most} >= _least
            """
        return f"""
            select
                * exclude (_place, _size),
                case when _place = 1 then greatest(_size - {self.cap}, 0) else 0 end as {CUT}
            from (
                select *, row_number() over (partition by {self.groups} order by {self.order}) as _place
                from ({sized})
            )
            where _place <= {self.cap}
            order by {self.whole_order}, {self.groups}, _place
        """


@cache
def queries() -> dict[str, Query]:
    loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
    return {
        name: Query(**{**query, "sql": query["sql"].strip()})
        for path in sorted(Path(__file__).with_name("queries").glob("*.yml"))
        for name, query in yaml.load(path.read_bytes(), loader).items()
    }
