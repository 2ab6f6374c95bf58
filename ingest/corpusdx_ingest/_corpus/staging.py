"""Reading a plan's files into temporary Parquet shards, before anything is written to the warehouse."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import duckdb

from corpusdx_ingest._base import CorpusdxError, Finding, InputError, progress, workers
from corpusdx_ingest._corpus.duplicate_files import refuse_copies
from corpusdx_ingest._corpus.final_splits import CountCheck, assign_splits
from corpusdx_ingest._corpus.folds import rotate
from corpusdx_ingest._corpus.found_lists import take_lists
from corpusdx_ingest._corpus.misreadings import likely_misreadings
from corpusdx_ingest._corpus.plan import Plan, refuse
from corpusdx_ingest._corpus.reading import Job, Outcome, read_unit
from corpusdx_ingest._corpus.shards import SCHEMAS, ShardWriter, Staged, shard_paths
from corpusdx_ingest._corpus.split_names import in_order
from corpusdx_ingest._corpus.unread_files import skipped, unread_named_files
from corpusdx_ingest._corpus.work_units import cut_into_units
from corpusdx_ingest._files import scratch_folder
from corpusdx_ingest._formats import SPAN_TABLE, ReaderOptions

POOL_BYTES = 24 * 2**20
"""Below this, starting workers takes longer than they save."""


def _read_all(plan: Plan, job: Job) -> Outcome:
    units = cut_into_units(plan.files)
    total = sum(unit.cost for unit in units)
    count = workers.cores() if workers.are_waiting() or sum(unit.work for unit in units) >= POOL_BYTES else 1
    whole = Outcome(list(plan.errors))
    with (
        progress(f"Reading {plan.corpus}", total) as advance,
        closing(workers.run(read_unit, job, units, count)) as outcomes,
    ):
        for unit, outcome in zip(units, outcomes, strict=True):
            whole.add(outcome)
            advance(unit.cost)
    refuse(whole.errors)
    refuse([] if whole.documents else whole.emptied)
    if whole.unmapped:
        id_map = next(source.name for source, kind in plan.side_files if kind == "id map")
        if whole.unmapped == whole.documents:
            cause = "names no document of the corpus. Check its columns, and --id-type."
            raise InputError(id_map, None, cause)
        message = f"{id_map} has no row for {whole.unmapped:,} of the {whole.documents:,} documents."
        plan.findings.append(Finding("not_in_id_map", "warning", message, id_map))
    return whole


@contextmanager
def _scratch_database(folder: Path) -> Iterator[duckdb.DuckDBPyConnection]:
    with duckdb.connect(config={"memory_limit": "512MB", "temp_directory": str(folder / "spill")}) as con:
        try:
            for table in ("documents", "annotations"):
                if paths := shard_paths(folder, table):
                    con.read_parquet(paths, hive_partitioning=False).create_view(table)
                else:
                    con.register(table, SCHEMAS[table].empty_table())
            yield con
        except (duckdb.IOException, duckdb.OutOfMemoryException) as error:
            raise CorpusdxError(
                f"{folder.parent} has too little room; TMPDIR names another. {error}"
            ) from None


@contextmanager
def stage(plan: Plan, check_counts: CountCheck | None = None) -> Iterator[Staged]:
    """The shards last until the block ends. `check_counts` sees the splits as they are published."""
    options = ReaderOptions.model_validate(plan.reader).model_dump()
    tables = tuple(file for file in plan.files if file.format == SPAN_TABLE)
    with scratch_folder() as folder:
        job = Job(plan.corpus, folder, options, plan.articles, plan.texts, tables)
        outcome = _read_all(plan, job)
        with _scratch_database(folder) as con:
            if any(file.fold for file in plan.files):
                plan.has_folds = plan.has_folds or rotate(con, plan.files)
            refuse_copies(con, plan)
            take_lists(con, plan, outcome.companions)
            refuse(unread_named_files(plan, outcome.companions))
            plan.findings += [*outcome.layers.findings(), *likely_misreadings(con, plan)]
            splits = assign_splits(con, plan, folder, check_counts)
        with ShardWriter(folder, "plan", plan.corpus, job.parse_link) as shards:
            shards.add_findings([*plan.findings, *skipped(plan, outcome.companions, splits)], None)
            for split, note in outcome.notes:
                # Codes in the place of labels have since become links.
                if not (outcome.layers.links and note.kind == "labels_look_like_identifiers"):
                    shards.add_findings([note], None if plan.moves_documents else split)
            for source, kind in plan.side_files:
                shards.add_file(source, kind, None)
        formats = sorted({file.format for file in plan.files})
        yield Staged(plan.corpus, folder, formats, in_order(splits), plan.reader, plan.articles.id_type)
