"""Rebuilding only the rows that a change can have reached.

Changes are passed from each model to its children as parts: corpora, bundles, scopes and runs. A local model
computes the rows of those parts anew, and passes the same parts on. Any other model is built whole, and
passes on the parts whose rows have really changed, which may be none.
"""

import re
from collections.abc import Callable, Collection, Iterable
from functools import partial
from itertools import chain
from typing import Any

from corpusdx._build import records
from corpusdx._freshness import Freshness
from corpusdx._models import Graph, Model, relation
from corpusdx._warehouse import Connection, Part, literal, row_hash

Changes = set[Part] | None
"""None if any row may have changed."""

_PAIR, _BUNDLE, _CORPUS = ("left_bundle", "right_bundle"), ("bundle",), ("corpus",)
_RUN = ("run_key",)
_RELATION = re.compile(r'"warehouse"\."\w+"\."\w+"')
_ALL_LABELS = Part("scope", "all")
_SETTINGS = Part("", "")
"""What holds for the whole warehouse, such as the convention."""


def _among(column: str, names: Iterable[str]) -> str:
    return f"{column} in ({listed})" if (listed := ", ".join(map(literal, sorted(names)))) else "false"


def _named(changes: Iterable[Part], kind: str) -> set[str]:
    return {part.name for part in changes if part.kind == kind}


def _members(con: Connection) -> dict[str, set[str]]:
    """The corpora of each bundle."""
    rows = con.execute("select bundle, list(corpus) from intermediate.int_bundles group by bundle")
    return {bundle: set(corpora) for bundle, corpora in rows.fetchall()}


class Rebuild:
    """One build. `build` is called for each stale model after its parents, from several threads."""

    def __init__(
        self, con: Connection, graph: Graph, freshness: Freshness, kinds: dict[str, str | None]
    ) -> None:
        self._graph, self._freshness, self._kinds = graph, freshness, kinds
        self._corpora = {
            Part("corpus", name) for (name,) in con.execute("select corpus from raw.corpora").fetchall()
        }
        self._passed_on: dict[str, Changes] = {}
        self._columns: dict[str, list[str]] = {}
        self.computed: set[str] = set()
        """The models whose SQL was run."""
        if any(map(self._can_keep_rows, graph.models.values())):
            found = con.execute(
                """select schema_name, table_name, list(column_name) from duckdb_columns()
                where database_name = 'warehouse' group by all"""
            )
            self._columns = {relation(schema, name): rest for schema, name, rest in found.fetchall()}

    def build(self, model: Model, is_empty: bool, con: Connection) -> None:
        is_kept = not is_empty and self._can_keep_rows(model)
        changes = self._reaching(model) if is_kept else None
        if changes == set():
            pass
        elif changes and model.is_local and self._can_select(model, changes):
            if model.kind == "table":
                self._replace_rows(con, model, changes)
        elif is_kept and model.kind == "table":
            before = self._row_hashes(con, model)
            self._create(con, model)
            changes = self._parts_of(con, model, {row[:-1] for row in before ^ self._row_hashes(con, model)})
        else:
            self._create(con, model, is_empty)
            changes = None
        self._passed_on[model.name] = changes

    def _create(self, con: Connection, model: Model, is_empty: bool = False) -> None:
        con.execute(records.create(model, self._kinds[model.name], is_empty=is_empty))
        if not is_empty:
            self.computed.add(model.name)

    def _can_keep_rows(self, model: Model) -> bool:
        """Whether the model is built, with the present settings and at least one of the present corpora."""
        changes = self._freshness.changes(model.name)
        return (
            model.is_ours
            and changes is not None
            and self._kinds[model.name] == model.kind
            and not (changes and changes >= self._corpora)
            and _SETTINGS not in changes
        )

    def _reaching(self, model: Model) -> Changes:
        """What has changed in the model's parents and sources since it was built."""
        built = self._freshness.built
        found = self._freshness.changes(model.name, model.own_sources) or set()
        for parent in model.parents:
            changes = self._passed_on.get(parent, set())
            if changes is None or built[parent].state != built[model.name].state:
                return None
            found |= changes
        # Models read the scope `all` for other scopes too.
        return None if _ALL_LABELS in found else found

    def _key(self, relation: str) -> tuple[str, ...]:
        """The columns that say which run, corpus or bundles a row is about."""
        columns = set(self._columns[relation])
        return next(key for key in (_RUN, _PAIR, _BUNDLE, _CORPUS, ()) if set(key) <= columns)

    def _can_select(self, model: Model, changes: set[Part]) -> bool:
        """Whether the model's columns tell the rows of these parts from the others."""
        key, has_scope = self._key(model.relation), "scope" in self._columns[model.relation]
        if key == _RUN:
            # A run may have learnt from any corpus.
            return all(part.kind == "system" for part in changes)
        kinds = (
            {"corpus"}
            | ({"bundle"} if key != _CORPUS else set())
            | ({"scope"} if has_scope or not key else set())
        )
        return kinds.issuperset(part.kind for part in changes)

    def _replace_rows(self, con: Connection, model: Model, changes: set[Part]) -> None:
        key = self._key(model.relation)
        corpora, bundles, scopes = (_named(changes, kind) for kind in ("corpus", "bundle", "scope"))
        if not key:
            # A lookup table, such as that of links. Corpora share its rows, and it is small.
            return self._create(con, model)
        if key == _RUN:
            runs = _among("run_key", _named(changes, "system"))
            return self._replace(con, model, runs, lambda read: runs if self._key(read) == _RUN else "true")
        if scopes:
            self._replace(con, model, _among("scope", scopes), partial(self._of_scopes, scopes))
        if key == _CORPUS and corpora:
            rows = _among("corpus", corpora)
            self._replace(con, model, rows, lambda read: rows if self._key(read) == _CORPUS else "true")
        elif corpora or bundles:
            members = _members(con)
            bundles |= {bundle for bundle, its in members.items() if its & corpora}
            # The rows of a bundle that is gone are replaced too, by none.
            rows = " or ".join(f"not {_among(column, members.keys() - bundles)}" for column in key)
            if key == _PAIR:
                pairs = con.execute(
                    f"select left_bundle, right_bundle from intermediate.int_comparisons where {rows}"
                )
                bundles = {bundle for pair in pairs.fetchall() for bundle in pair}
            corpora = {corpus for bundle in bundles for corpus in members.get(bundle, ())}
            needed: dict[tuple[str, ...], str] = {
                _CORPUS: _among("corpus", corpora),
                _BUNDLE: _among("bundle", bundles),
            }
            needed[_PAIR] = rows if key == _PAIR else "true"
            self._replace(con, model, rows, lambda read: needed.get(self._key(read), "true"))

    def _of_scopes(self, scopes: Collection[str], relation: str) -> str:
        return _among("scope", {*scopes, _ALL_LABELS.name}) if "scope" in self._columns[relation] else "true"

    def _replace(self, con: Connection, model: Model, rows: str, needed: Callable[[str], str]) -> None:
        """Compute the `rows` anew. `needed` gives the condition on a relation's rows that they come from."""
        sql = _RELATION.sub(lambda found: f"(select * from {found[0]} where {needed(found[0])})", model.sql)
        con.execute(
            f"""delete from {model.relation} where {rows};
            insert into {model.relation} select * from (\n{sql}\n) where {rows}"""
        )
        self.computed.add(model.name)

    def _row_hashes(self, con: Connection, model: Model) -> set[tuple[Any, ...]]:
        """The key, the scope and a hash of the rows that have them."""
        scope = "scope" if "scope" in self._columns[model.relation] else "null"
        columns = ", ".join([*self._key(model.relation), scope])
        sql = f"select {columns}, sum({row_hash('whole')}) from {model.relation} as whole group by all"
        return set(con.execute(sql).fetchall())

    def _parts_of(self, con: Connection, model: Model, rows: set[tuple[Any, ...]]) -> Changes:
        """Parts that hold these keys and scopes; where there is a choice, those that the user changed."""
        key, causes = self._key(model.relation), self._freshness.changes(model.name) or set()
        members = _members(con) if rows and key in (_BUNDLE, _PAIR) else {}
        found = set()
        for *names, scope in rows:
            kind = "system" if key == _RUN else "corpus" if key == _CORPUS else "bundle"
            own = [Part(kind, name) for name in names]
            corpora = (Part("corpus", corpus) for name in names for corpus in members.get(name, ()))
            part = next(
                chain((one for one in (Part("scope", scope), *corpora, *own) if one in causes), own), None
            )
            if part is None or part.name is None:
                return None
            found.add(part)
        return found
