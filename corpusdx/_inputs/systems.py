"""The runs of systems in the raw tables. Callers that change them hold a transaction."""

from collections.abc import Iterable
from typing import Any

from corpusdx._project import SystemEntry
from corpusdx._warehouse import Connection, rows
from corpusdx_ingest import CorpusdxError
from corpusdx_ingest._base import Finding
from corpusdx_ingest._corpus import check_name
from corpusdx_ingest._files import find_files, fingerprint
from corpusdx_ingest._raw_rows import forget_input, record_input

TABLES = ("system_runs", "system_documents", "predictions", "predicted_links", "predicted_candidates")
DEFAULT_RUN = "default"

_PATHS = {"predictions", "texts", "order", "documents"}


def system_and_run(name: str) -> tuple[str, str]:
    system, slash, run = name.partition("/")
    if "@" in name:
        raise CorpusdxError(f"{name!r} cannot name a system: @ stands between a run and its bundle.")
    return check_name("system", system), check_name("run", run) if slash else DEFAULT_RUN


def run_key(name: str, bundle: str) -> str:
    return "{}/{}@{}".format(*system_and_run(name), bundle)


def local_fingerprint(entry: SystemEntry) -> str:
    """A hash of a run's files and options."""
    paths = [entry.predictions, *entry.texts, *filter(None, (entry.order, entry.documents))]
    return fingerprint(paths, entry.model_dump_json(exclude=_PATHS), bool(entry.order), bool(entry.documents))


def _delete_run(con: Connection, key: str) -> None:
    for table in TABLES:
        con.execute(f"delete from raw.{table} where run_key = ?", [key])
    forget_input(con, "system", key)


def replace_run(
    con: Connection, key: str, entry: SystemEntry, mark: str, findings: Iterable[Finding]
) -> None:
    """Store the run that stands in the temporary tables `run_system_runs`, `run_predictions` and so on."""
    _delete_run(con, key)
    for table in TABLES:
        con.execute(f"insert into raw.{table} from run_{table}")
    [(read_as,)] = con.execute("select read_as from run_system_runs").fetchall()
    with find_files([entry.predictions]) as files:
        record_input(con, "system", key, mark, [(found.source, read_as) for found in files], findings)


def runs_named(con: Connection, name: str) -> list[str]:
    sql = (
        "select run_key from raw.system_runs "
        "where ? in (system, system || '/' || run, system || '@' || bundle, run_key)"
    )
    return [key for (key,) in con.execute(sql, [name]).fetchall()]


def delete_system(con: Connection, name: str) -> None:
    for key in runs_named(con, name):
        _delete_run(con, key)


def listed_runs(con: Connection) -> dict[str, dict[str, Any]]:
    """What `list` shows of each run, by its key."""
    sql = f"""
        select run_key, system || if(run = '{DEFAULT_RUN}', '', '/' || run) as name,
            [bundle] as splits, documents
        from raw.system_runs
        natural join (select run_key, count(*) as documents from raw.system_documents group by run_key)
    """
    return {row.pop("run_key"): row for row in rows(con, sql)}


def unscored_runs(con: Connection) -> list[str]:
    """A sentence for each stored run that no longer fits the warehouse."""
    sql = "select run_key, problem from system_runs where problem is not null order by run_key"
    return [
        f"{key} is not scored, as {problem}. Store it again with `corpusdx ingest`, or remove it."
        for key, problem in con.execute(sql).fetchall()
    ]
