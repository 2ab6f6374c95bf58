"""The ceiling of a stored run of strings: the score of the gold's own strings under its rule of grounding."""

from corpusdx._decide.scoped_warehouse import ScopedWarehouse
from corpusdx._decide.score.baselines import add_baseline, ceiling
from corpusdx._decide.score.models import evaluate, start_runs
from corpusdx_ingest._predictions import Grounding


def stored_ceiling(scoped: ScopedWarehouse, key: str, rule: str, measure: str) -> float | None:
    """Its temporary tables hide the marts of the same names from then on."""
    start_runs(scoped)
    for table in ("system_runs", "system_documents"):
        scoped.column(f"insert into run_{table} from raw.{table} where run_key = $key", key=key)
    scoped.run("score/gold_documents")
    add_baseline(scoped, "ceiling", key, ceiling(scoped, Grounding.of_rule(rule)))
    scoped.column("delete from run_system_runs where run_key = $key", key=key)
    evaluate(scoped, "system_scores")
    sql = "select f1 from system_scores where measure = $measure and slice_kind = 'all'"
    return next(iter(scoped.column(sql, measure=measure)), None)
