"""The queries behind the report, as the YAML in `queries/` gives them.

A query has `sql`, and `order`, which must leave no tie among the rows of one bundle, pair or corpus.
`by` says which of the three its rows belong to. With `cap`, only that many rows are kept of each such
subject and each value of the columns in `per`.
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

    @property
    def tables(self) -> set[str]:
        """The names of the tables and CTEs that the query reads."""
        return set(re.findall(r"\b(?:from|join) (\w+)", self.sql))

    @property
    def whole_order(self) -> str:
        return ", ".join([*_KEYS[self.by], self.order])

    @property
    def groups(self) -> str:
        return ", ".join(filter(None, [*_KEYS[self.by], self.per]))

    def capped(self) -> str:
        if self.cap is None:
            return f"select * from ({self.sql}) order by {self.whole_order}, columns(*)"
        return f"""
            select
                * exclude (_place, _size),
                case when _place = 1 then greatest(_size - {self.cap}, 0) else 0 end as {CUT}
            from (
                select
                    *,
                    row_number() over (partition by {self.groups} order by {self.order}) as _place,
                    count(*) over (partition by {self.groups}) as _size
                from ({self.sql})
            )
            where _place <= {self.cap}
            order by {self.whole_order}, columns(* exclude (_place, _size))
        """


@cache
def queries() -> dict[str, Query]:
    loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
    return {
        name: Query(**{**query, "sql": query["sql"].strip()})
        for path in sorted(Path(__file__).with_name("queries").glob("*.yml"))
        for name, query in yaml.load(path.read_bytes(), loader).items()
    }
