"""Whether a model is up to date: the hashes that it was built from, against the present ones."""

from collections.abc import Collection, Iterable
from pathlib import Path
from typing import NamedTuple

from corpusdx._freshness.unaffected import parts_of, unaffected_models
from corpusdx._inputs import SPARK_BUILD, remembered_folder, with_other_shards
from corpusdx._models import compiled_project
from corpusdx._warehouse import Connection, Part, get_setting, stored_hashes
from corpusdx_ingest import CorpusdxError
from corpusdx_ingest._base import log
from corpusdx_ingest._files import place, reaching

ADDED_BY = {
    "metadata": "corpusdx ingest metadata PATH (or --fetch)",
    "terminology": "corpusdx ingest terminology NAME [PATH]",
    "systems": "corpusdx ingest system NAME BUNDLE PREDICTIONS",
}
"""The families that need an input beside the corpora, and the command that loads it."""


class Built(NamedTuple):
    """A row of raw.models."""

    schema: str
    family: str
    code: str | None
    state: str | None
    is_tested: bool


class Freshness:
    """The built models of a warehouse, as they stand when this is made.

    With `about`, the caller reads only the rows about those bundles. A model then counts as up to date if
    only other corpora have changed, in a way that cannot reach those rows.
    """

    def __init__(self, con: Connection, about: Collection[str] = ()) -> None:
        self._graph = compiled_project()
        self.built = {name: Built(*rest) for name, *rest in con.execute("from raw.models").fetchall()}
        states = stored_hashes(con)
        present = states.pop(None, {}).items()
        self._changed = {state: {key for key, _ in present ^ then.items()} for state, then in states.items()}
        self._root, self._other_shards, self._unreachable = remembered_folder(con), set[Part](), set[str]()
        if self._root:
            self._look_at_parquet(con, self._root)
        self.ignored: set[Part] = set()
        """The changed corpora and bundles that the caller does not ask about."""
        self._unaffected: set[str] = set()
        if about and (changed := self.changed_parts()):
            self.ignored = {one for one in changed if one.kind in ("corpus", "bundle")} - parts_of(con, about)
            self._unaffected = unaffected_models(con, self._graph, self.ignored)

    def _look_at_parquet(self, con: Connection, root: Path) -> None:
        with reaching(root):
            if root.is_dir():
                self._other_shards = {Part("corpus", name) for name in with_other_shards(con, root)}
            if not place(get_setting(con, SPARK_BUILD) or str(root)).is_dir():
                views = con.execute("select view_name from duckdb_views()").fetchall()
                self._unreachable = {name for (name,) in views}

    def changed_parts(self) -> set[Part]:
        """All that has changed since some model was built."""
        return set().union(*filter(None, map(self.changes, self.built)))

    def changes(self, name: str, sources: Collection[str] | None = None) -> set[Part] | None:
        """The parts of a model's input, or of these `sources`, that have changed since it was built.

        None if nothing of it can be trusted: it is not built, or other models built it.
        """
        built, model = self.built.get(name), self._graph.models.get(name)
        if not built or built.code != self._graph.code or name in self._unreachable:
            return None
        if built.state is None or (changed := self._changed.get(built.state)) is None:
            return None
        if model and sources is None:
            sources = model.sources
        # A user's own model may read any source.
        return self._other_shards | {part for source, part in changed if sources is None or source in sources}

    def is_fresh(self, name: str) -> bool:
        changes = self.changes(name)
        return changes is not None and changes <= (self.ignored if name in self._unaffected else set())

    def marts(self) -> set[str]:
        """The public tables that are up to date."""
        return {name for name, built in self.built.items() if built.schema == "main" and self.is_fresh(name)}

    def require(self, *names: str) -> None:
        """Refuse to go on unless these models are up to date."""
        if not (stale := sorted(name for name in set(names) if not self.is_fresh(name))):
            return
        listed = ", ".join(stale[:3]) + (", ..." if stale[3:] else "")
        cause = f"stale or not built yet ({listed})"
        if self._other_shards or self._unreachable.intersection(stale):
            cause = f"stale, as the Parquet in {self._root} has changed or is gone"
        elif self.built and all(built.code != self._graph.code for built in self.built.values()):
            cause = f"stale: another version of corpusdx built them ({listed})"
        raise CorpusdxError(f"The marts are {cause}. Run `corpusdx build` first.")


def require_fresh(con: Connection, *names: str, about: Collection[str] = ()) -> None:
    Freshness(con, about).require(*names)


def families_without_input(con: Connection) -> list[str]:
    kinds = {kind for (kind,) in con.execute("select input_kind from raw.inputs").fetchall()}
    if con.execute(
        "select 1 from raw.documents where year is not null or journal is not null limit 1"
    ).fetchall():
        kinds.add("metadata")
    if "system" in kinds:
        kinds.add("systems")
    return [family for family in ADDED_BY if family not in kinds]


def tell_of_no_input(families: Iterable[str]) -> None:
    for family in families:
        message = "No %s is loaded, so its marts are empty. Add it with `%s`."
        log.info(message, family.removesuffix("s"), ADDED_BY[family])
