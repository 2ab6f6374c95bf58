"""`check`: test a corpus for errors, leakage and the project's limits before a release."""

import os
from collections.abc import Iterable
from typing import Any, Literal

from corpusdx._base import Names, StrPath, at_least, listed, listed_paths
from corpusdx._check import limits, trained_on as lists
from corpusdx._check.documents import check_documents, check_other_corpora
from corpusdx._check.findings import check_findings
from corpusdx._check.gate import Gate
from corpusdx._check.label_shift import check_label_shift
from corpusdx._check.text import as_text as as_text
from corpusdx._freshness import Freshness, require_built_settings, require_fresh, warn_of_unread_inputs
from corpusdx._project import LeakageSection, Project, load_project
from corpusdx._warehouse import Connection, get_setting, locate, reading
from corpusdx_ingest import CorpusdxError
from corpusdx_ingest._base import nearest

_MARTS: tuple[str, ...] = (
    "annotations",
    "corpora",
    "document_identities",
    "documents",
    "findings",
    "leakage_matrix",
    "leaked_documents",
)


def _corpora(con: Connection, corpus: str | None, project: Project) -> list[str]:
    loaded = [name for (name,) in con.execute("select corpus from corpora order by corpus").fetchall()]
    known = [*loaded, *project.corpora]
    for key, entries in (("limits", project.check.limits), ("accept", project.check.accept)):
        for entry in entries:
            if entry.corpus and entry.corpus not in known:
                raise CorpusdxError(
                    f"The project's check.{key} names {entry.corpus!r}, which is no corpus. "
                    f"{nearest(entry.corpus, known)}"
                )
    wanted = sorted(set(known)) if corpus is None else [corpus]
    for name in wanted:
        if name not in loaded:
            hint = "Run `corpusdx ingest`." if name in project.corpora else nearest(name, loaded)
            raise CorpusdxError(f"The warehouse has no corpus {name!r}. {hint}")
    if not wanted:
        raise CorpusdxError("The warehouse has no corpus to check. Load one with `corpusdx ingest corpus`.")
    return wanted


def _threshold(con: Connection, project: Project | None) -> float:
    """The threshold that the marts were built with, which must be the one that the project expects."""
    built = float(get_setting(con, "near_duplicate_threshold") or LeakageSection().near_duplicate_threshold)
    if project and project.leakage.near_duplicate_threshold != built:
        raise CorpusdxError(
            f"The marts were built with the near-duplicate threshold {built:g}, but the project's is "
            f"{project.leakage.near_duplicate_threshold:g}. Run `corpusdx build` first."
        )
    if project and project.check.fail_similarity < built:
        raise CorpusdxError(
            f"The project's check.fail_similarity is below leakage.near_duplicate_threshold ({built:g}), "
            "under which no pair is found. Raise the one or lower the other."
        )
    return built


def _gates(
    con: Connection, corpus: str | None, project: Project | None, max_rows: int, marts: Iterable[str]
) -> tuple[list[Gate], Freshness]:
    freshness, settings = Freshness(con, about=[corpus] if corpus else []), project or Project()
    freshness.require("bundles", *marts)
    gates = [Gate(con, name, settings.check, max_rows) for name in _corpora(con, corpus, settings)]
    if project:
        warn_of_unread_inputs(con, project, required=[gate.corpus for gate in gates if gate.corpus])
    return gates, freshness


def _check_release(con: Connection, gates: list[Gate], project: Project | None, freshness: Freshness) -> None:
    threshold, bounds = _threshold(con, project), gates[0].settings.limits
    for limit in bounds:
        require_fresh(con, "comparisons", "scopes", limits.mart_of(limit))
        if limit.corpus in (None, *(gate.corpus for gate in gates)):
            limits.require_known(con, limit)
    if project and bounds:
        require_built_settings(con, project)
    for gate in gates:
        check_findings(gate)
        check_documents(gate, threshold)
        check_other_corpora(gate, {part.name for part in freshness.ignored if part.kind == "corpus"})
        check_label_shift(gate)
        limits.check_limits(gate)
        gate.report_unused_acceptances(ignore=lists.CHECKS)


def check(
    corpus: str | None = None,
    *,
    trained_on: StrPath | Iterable[str | int] | None = None,
    trained_on_text: StrPath | Iterable[StrPath] = (),
    pile: str | None = None,
    text_columns: Names = (),
    engine: Literal["duckdb", "spark"] = "duckdb",
    target: str | None = None,
    max_rows: int = 20,
    project: StrPath | None = None,
    warehouse: StrPath | None = None,
) -> dict[str, Any]:
    """Check a corpus, or every corpus, for errors, shared documents and the project's limits.

    With `trained_on`, a file of PMIDs or the PMIDs themselves, it checks those against the test splits
    instead. The result's `status` is `pass`, `warn` or `fail`; each of its `checks` lists up to `max_rows`
    offending rows.

    With `trained_on_text`, files, folders, patterns or S3 addresses, it looks for the test documents inside
    those texts instead, on `engine`. `text_columns` names the columns of a table that hold the text. The
    result's `documents` has each one's share. The warehouse keeps them under the name `pile`.
    """
    at_least(0, "max_rows", max_rows)
    loaded, paths, columns = load_project(project), listed_paths(trained_on_text), listed(text_columns)
    marts, found, more = _MARTS, None, {}
    if paths:
        from corpusdx._build import check_engine
        from corpusdx._check.pile import api as piles

        check_engine(engine, target)
        marts = ("corpora", "documents") if trained_on is None else marts
        # The warehouse is let go for the scan, which may take hours.
        with reading(warehouse) as con:
            gates, _ = _gates(con, corpus, loaded, max_rows, marts)
            if trained_on is not None:
                trained_on = trained_on if isinstance(trained_on, str | os.PathLike) else list(trained_on)
                lists.load_list(gates[0], trained_on)
            sought = piles.sought_texts(gates)
        found = piles.scan(sought, paths, pile, columns, engine, target)
    elif pile or columns or engine != "duckdb" or target:
        raise CorpusdxError("--pile, --text-column, --engine and --target belong to --trained-on-text.")
    with reading(warehouse) as con:
        gates, freshness = _gates(con, corpus, loaded, max_rows, marts)
        whole = Gate(con, None, gates[0].settings, max_rows)
        if trained_on is not None:
            lists.load_list(whole, trained_on)
            for gate in gates:
                lists.check_list(gate)
        if found:
            more = {"pile": found.name, "documents": piles.judge(whole, gates, found)}
        elif trained_on is None:
            _check_release(con, gates, loaded, freshness)
        convention = get_setting(con, "convention")
    if found:
        piles.keep(found, locate(warehouse))
    checks = [result for gate in (whole, *gates) for result in gate.results]
    statuses = {result["status"] for result in checks}
    status = next((worst for worst in ("fail", "warn") if worst in statuses), "pass")
    return {"status": status, "convention": convention, "checks": checks, **more}
