"""The dictionary's scores beside a stored run."""

from corpusdx._base import StrPath
from corpusdx._decide.scoped_warehouse import open_scoped
from corpusdx._decide.score import dictionary
from corpusdx._decide.score.baselines import add_baseline
from corpusdx._decide.score.models import evaluate, start_runs

_SCORES = "select measure, f1 from system_scores where run_key = 'dictionary' and slice_kind = 'all'"


def dictionary_floor(run_key: str, scope: str, warehouse: StrPath | None) -> dict[str, float]:
    """The F1 by each measure of a dictionary of the run's training data, on the run's documents."""
    with open_scoped(warehouse, scope, "system_runs") as scoped:
        start_runs(scoped)
        for table in ("system_runs", "system_documents"):
            scoped.column(f"insert into run_{table} from raw.{table} where run_key = $key", key=run_key)
        scoped.run("score/gold_documents")
        evaluate(scoped, "int_run_training")
        if not (trained := scoped.column("select distinct trained_on from int_run_training order by 1")):
            return {}
        scoped.add_side("train", trained)
        add_baseline(scoped, "dictionary", run_key, dictionary.predict(scoped))
        evaluate(scoped, "system_scores")
        return dict(scoped.con.execute(_SCORES).fetchall())
