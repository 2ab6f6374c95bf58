"""Settings as rows: the convention, scopes, bundles and comparisons that the models read."""

from collections.abc import Iterator, Mapping
from pathlib import Path

import yaml

from corpusdx._inputs.settings_warnings import warn_of_idle_labels, warn_of_splits_on_both_sides
from corpusdx._project import Project, Scope
from corpusdx._warehouse import Connection
from corpusdx_ingest import CorpusdxError
from corpusdx_ingest._base import log, nearest
from corpusdx_ingest._raw_rows import insert

CONVENTIONS = ("paper", "strict")


def get_setting(con: Connection, name: str) -> str | None:
    rows = con.execute("select value from raw.settings where setting = ?", [name]).fetchall()
    return str(rows[0][0]) if rows else None


def set_setting(con: Connection, name: str, value: object) -> None:
    """Store a single setting, or with None remove it."""
    con.execute("delete from raw.settings where setting = ?", [name])
    if value is not None:
        con.execute("insert into raw.settings values (?, ?)", [name, str(value)])


def filters_of(scope: Scope) -> set[tuple[str, str]]:
    facets = {"label": scope.labels, "join_kind": scope.join_kinds, "match_type": scope.match_types}
    return {(facet, value.lower()) for facet, values in facets.items() for value in values or ()}


def _store_scopes(con: Connection, own: Mapping[str, Scope]) -> None:
    defaults = yaml.safe_load(Path(__file__).with_name("_scopes.yml").read_text(encoding="utf-8"))
    scopes = {"all": Scope(), **{name: Scope(labels=labels) for name, labels in defaults.items()}, **own}
    filters = [(name, *pair) for name, scope in scopes.items() for pair in sorted(filters_of(scope))]
    con.execute("delete from raw.scopes; delete from raw.scope_filters")
    insert(con, "scopes", [(name, order) for order, name in enumerate(scopes)])
    insert(con, "scope_filters", filters)


def store_defaults(con: Connection) -> None:
    from corpusdx._inputs import metadata

    metadata.store_defaults(con)
    set_setting(con, "convention", "paper")
    _store_scopes(con, {})


def members_of(project: Project, bundle: str, within: tuple[str, ...] = ()) -> Iterator[str]:
    """The corpora and splits of a declared bundle."""
    if bundle in within:
        raise CorpusdxError(f"The project's bundle {bundle!r} contains itself.")
    for member in project.bundles[bundle]:
        if member in project.bundles:
            yield from members_of(project, member, (*within, bundle))
        else:
            yield member


def _store_bundles(con: Connection, project: Project) -> None:
    splits = con.execute("select corpus, split from raw.splits").fetchall()
    loaded = {corpus: (corpus, None) for corpus, _ in splits}
    loaded |= {f"{corpus}/{split}": (corpus, split) for corpus, split in splits}

    def is_loaded(name: str, key: str) -> bool:
        if name in loaded:
            return True
        corpus = name.partition("/")[0]
        if corpus in project.corpora and corpus not in loaded:
            log.warning("%s is left out until %s is loaded: run `corpusdx ingest`.", key, corpus)
            return False
        hint = nearest(name, [*loaded, *project.bundles])
        raise CorpusdxError(
            f"The project's {key} names {name!r}, which is no corpus, split or bundle. {hint}"
        )

    if taken := sorted(project.bundles.keys() & loaded.keys()):
        raise CorpusdxError(
            f"The project's bundle {taken[0]!r} has the name of a corpus or split. Rename it."
        )
    # A bundle that lacks a member would give wrong figures under the right name, so it is left out whole.
    members = {bundle: set(members_of(project, bundle)) for bundle in project.bundles}
    whole = {
        bundle: names
        for bundle, names in members.items()
        if all(is_loaded(name, f"bundles.{bundle}") for name in sorted(names))
    }
    pairs = [
        (suite, pair.left, pair.right)
        for suite, suite_pairs in project.comparisons.items()
        for pair in suite_pairs
        if all(side in members or is_loaded(side, f"comparisons.{suite}") for side in (pair.left, pair.right))
    ]
    warn_of_splits_on_both_sides(pairs, whole, splits)
    con.execute("delete from raw.bundle_members; delete from raw.comparisons")
    insert(
        con, "bundle_members", [(bundle, *loaded[name]) for bundle in whole for name in sorted(whole[bundle])]
    )
    insert(con, "comparisons", pairs)


def store_project(con: Connection, project: Project) -> None:
    """Bring every stored setting up to date with the project."""
    from corpusdx._freshness import drift
    from corpusdx._inputs import corpora, metadata, terminologies

    set_setting(con, "convention", project.convention)
    set_setting(con, "near_duplicate_threshold", project.leakage.near_duplicate_threshold)
    set_setting(con, "sample_size", project.sampling.size)
    set_setting(con, "sample_seed", project.sampling.seed)
    _store_scopes(con, project.scopes)
    _store_bundles(con, project)
    for area in (corpora, terminologies, metadata):
        area.store_settings(con, project)
    warn_of_idle_labels(con, project.scopes)
    drift.warn_of_unread_inputs(con, project)
