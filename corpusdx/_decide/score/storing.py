"""`ingest system`: stores a run's predictions. It reads only raw tables, so it needs no build before it."""

from collections.abc import Iterable, Mapping
from typing import Any

from corpusdx._base import Names, StrPath, listed, listed_paths, one_of
from corpusdx._decide.scoped_warehouse import TempTables
from corpusdx._decide.score.models import start_runs
from corpusdx._decide.score.predictions import GOLD_CORPORA, Predictions, system_entry
from corpusdx._decide.score.system import Gold, System
from corpusdx._inputs import systems
from corpusdx._models import compiled_project
from corpusdx._project import SystemEntry
from corpusdx._warehouse import writing
from corpusdx_ingest import CorpusdxError
from corpusdx_ingest._base import Finding, counted, log
from corpusdx_ingest._raw_rows import is_unchanged

# All of the gold that the reading of predictions depends on.
_GOLD_MARK = f"""
select md5(concat_ws(' ',
    (select sum(hash(document_key, text_hash, document_id))
        from raw.documents semi join document_sides using (document_key)),
    (select list_sort(list(distinct label)) from raw.annotations where corpus in {GOLD_CORPORA}),
    (select list_sort(list(reader_options)) from raw.corpora where corpus in {GOLD_CORPORA})
))
"""
_UNLIKE_RUN = """
with runs as (
    select run_key, compares_labels, grounding, terminology, sum(document_key) as documents
    from raw.system_runs inner join raw.system_documents using (run_key)
    where system = $system and bundle = $bundle
        -- Runs of documents that have changed are about to be stored again.
        and run_key not in (
            select run_key from raw.system_documents anti join raw.documents using (document_key, text_hash)
        )
    group by all
)
select min(other.run_key) from runs as own, runs as other
where own.run_key = $key and (
    (own.compares_labels, own.documents) <> (other.compares_labels, other.documents)
    or own.grounding <> other.grounding or own.terminology is distinct from other.terminology
)
"""


def _add_gold(tables: TempTables, entry: SystemEntry) -> None:
    members = compiled_project().models["int_bundles"].sql
    tables.con.execute(f"create temp table members as (\n{members}\n)")
    for bundle in (entry.bundle, *entry.train):
        one_of(tables.column("select distinct bundle from members"), "corpus, split or bundle", bundle)
    if entry.terminology is not None:
        one_of(tables.column("select terminology from raw.terminologies"), "terminology", entry.terminology)
    sql = (
        "create temp table document_sides as select 'gold' as side, document_key "
        "from raw.documents inner join members using (corpus, split) where bundle = $bundle"
    )
    if not tables.column(sql, bundle=entry.bundle)[0]:
        raise CorpusdxError(f"{entry.bundle} has no documents.")


def _warn_of_predictions(tables: TempTables, system: System, gold: Gold) -> None:
    if astray := tables.rows("from placed_predictions where not is_aligned order by file, line, mention"):
        system.warn_of_mismatches(len(astray), astray[0])
    known = {label.lower() for label in gold.labels}
    own = (
        tables.column("select distinct label from run_predictions order by 1")
        if system.compares_labels
        else []
    )
    if foreign := [label for label in own if label.lower() not in known]:
        system.warn_of_foreign_labels(foreign, sorted(gold.labels))


def _understood(tables: TempTables, system: System) -> str:
    (counts,) = tables.rows(
        "select count(pieces) as spans, count(distinct (document_key, lower(mention))) "
        "filter (placement = 'nowhere') as nowhere from run_predictions"
    )
    documents = counted(len(system.documents), "document")
    said = f"read as {system.read_as}: {counted(counts['spans'], 'span')} in {documents}."
    if system.grounding:
        said += f" Strings are grounded ({system.grounding}); found nowhere: {counts['nowhere']:,}."
    return said


def store_system(name: str, entry: SystemEntry, warehouse: StrPath | None) -> None:
    key, (system_name, run) = systems.run_key(name, entry.bundle), systems.system_and_run(name)
    with writing(warehouse, may_create=False) as con:
        tables = TempTables(con)
        _add_gold(tables, entry)
        mark = f"{systems.local_fingerprint(entry)} {tables.column(_GOLD_MARK)[0]}"
        if is_unchanged(con, "system", key, mark):
            log.info("%s: unchanged.", name)
            return
        start_runs(tables)
        gold = Gold(tables)
        system = System(tables, gold, entry, key, name)
        system.add_run(system_name, run)
        _warn_of_predictions(tables, system, gold)
        understood = _understood(tables, system)
        findings = [Finding(one["kind"], "warning", one["message"]) for one in tables.warnings]
        systems.replace_run(con, key, entry, mark, findings)
        if other := tables.column(_UNLIKE_RUN, key=key, system=system_name, bundle=entry.bundle)[0]:
            log.warning(
                "Warning: %s differs from %s in its documents, labels, grounding or terminology. "
                "Store the runs of one system alike, or under two names.",
                *(key, other),
            )
    log.info("%s: %s Run `corpusdx build` to score it.", name, understood)


def ingest_system(
    name: str,
    bundle: str,
    predictions: Predictions,
    *,
    train: Names | None = None,
    label_map: Mapping[str, str] | None = None,
    ignore_labels: bool = False,
    reader: Mapping[str, Any] | None = None,
    texts: StrPath | Iterable[StrPath] = (),
    order: StrPath | None = None,
    documents: StrPath | Iterable[str] | None = None,
    only_predicted: bool = False,
    grounding: Mapping[str, Any] | None = None,
    terminology: str | None = None,
    top: Iterable[int] = (),
    warehouse: StrPath | None = None,
) -> None:
    """Store a system's predictions for `bundle`, in the place of any of that name. `build` then scores them.

    `name` is NAME or NAME/RUN. The other arguments are those of `score`.
    """
    with system_entry(
        bundle, predictions, documents, train=listed(train), label_map=label_map, ignore_labels=ignore_labels,
        reader=reader, texts=listed_paths(texts), order=order, only_predicted=only_predicted,
        grounding=grounding, terminology=terminology, top=list(top) or None,
    ) as entry:  # fmt: skip
        store_system(name, entry, warehouse)
