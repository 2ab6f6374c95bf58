"""The project's bounds on overlap and novelty figures."""

from typing import Any

from corpusdx._check.gate import Gate, Status
from corpusdx._project import COUNTS, OVERLAP_FIGURES, Limit
from corpusdx._warehouse import Connection
from corpusdx_ingest import CorpusdxError
from corpusdx_ingest._base import nearest

_CELL = "left_bundle = $left and right_bundle = $right and scope = $scope"
_DEFAULT_PAIRS = """
select left_bundle, right_bundle from comparisons inner join bundles on right_bundle = bundle
where comparisons.corpus = ? and (
    is_headline or (is_held_out and left_bundle in (select bundle from bundles where kind = 'rest'))
)
order by split_order
"""


def mart_of(limit: Limit) -> str:
    if limit.figure in OVERLAP_FIGURES:
        return "overlap"
    return {"lookup_accuracy": "lookup_baseline", "refined_size": "refined_test_set"}.get(
        limit.figure, "novelty"
    )


def _value(con: Connection, limit: Limit, left: str, right: str) -> float | None:
    parameters: dict[str, Any] = {"left": left, "right": right, "scope": limit.scope}
    mart = mart_of(limit)
    column = {"novelty": "share", "lookup_baseline": "accuracy", "refined_test_set": "count(*)"}
    sql = f"select {column.get(mart, limit.figure)} from {mart} where {_CELL}"
    if mart == "overlap":
        sql, parameters["level"] = f"{sql} and level = $level", limit.level
    elif mart == "novelty":
        sql, parameters["stratum"] = f"{sql} and stratum = $stratum", limit.figure
    return next((value for (value,) in con.execute(sql, parameters).fetchall()), None)


def require_known(con: Connection, limit: Limit) -> None:
    """Refuse a limit on a scope or a pair of bundles that the warehouse lacks."""
    scopes = [scope for (scope,) in con.execute("select scope from scopes").fetchall()]
    if limit.scope not in scopes:
        raise CorpusdxError(
            f"The project's check.limits names the scope {limit.scope!r}, which the warehouse lacks. "
            f"{nearest(limit.scope, scopes)} After adding a scope, run `corpusdx build`."
        )
    pairs = con.execute("select left_bundle, right_bundle from comparisons").fetchall()
    if limit.left and (limit.left, limit.right) not in pairs:
        raise CorpusdxError(
            f"The project's check.limits names {limit.left} against {limit.right}, which are not compared. "
            "Add the pair under `comparisons`, and run `corpusdx build`."
        )


def _pairs(gate: Gate, limit: Limit) -> list[tuple[str, str] | None]:
    """The limit's own pair, else the headline pair or each held-out fold's; None if there is no pair."""
    if limit.left and limit.right:
        return [(limit.left, limit.right)]
    return [*gate.con.execute(_DEFAULT_PAIRS, [gate.corpus]).fetchall()] or [None]


def _applies(gate: Gate, limit: Limit) -> bool:
    if limit.corpus or not limit.right:
        return limit.corpus in (None, gate.corpus)
    sql = "select 1 from bundles where bundle = ? and corpus = ?"
    return bool(gate.con.execute(sql, [limit.right, gate.corpus]).fetchall())


def _judge(gate: Gate, limit: Limit, pair: tuple[str, str] | None) -> None:
    value = _value(gate.con, limit, *pair) if pair else None
    name = " ".join(filter(None, (limit.level, limit.figure))) + f" in the scope {limit.scope}"
    bounds = " and ".join(
        f"{words} {bound:.10g}"
        for words, bound in (("at least", limit.min), ("at most", limit.max))
        if bound is not None
    )
    status: Status
    if pair and value is not None:
        is_within = (limit.min is None or value >= limit.min) and (limit.max is None or value <= limit.max)
        status = "pass" if is_within else "fail"
        shown = f"{value:,}" if limit.figure in COUNTS else f"{value:.6g}"
        message = f"{name} is {shown} for {pair[1]} against {pair[0]}; it must be {bounds}."
    else:
        # A limit for every corpus cannot apply to each; one that names its target was meant to.
        status = "fail" if limit.corpus or limit.right else "warn"
        cause = "the pair has no such figure" if pair else "the corpus has no pair of splits"
        message = f"{name} must be {bounds}, but {cause}."
    left, right = pair or (None, None)
    row = {"left_bundle": left, "right_bundle": right, "value": value}
    gate.add("limit", status, message, [limit.model_dump(exclude={"corpus", "left", "right"}) | row])


def check_limits(gate: Gate) -> None:
    for limit in gate.settings.limits:
        if _applies(gate, limit):
            for pair in _pairs(gate, limit):
                _judge(gate, limit, pair)
