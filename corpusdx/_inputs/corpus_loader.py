"""Loading one corpus, as an entry of the project file or the options of a command describe it."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from corpusdx._base import StrPath, __version__
from corpusdx._inputs.parquet.state import refuse_change_of_corpora
from corpusdx._project import CorpusEntry
from corpusdx._warehouse import Connection, current_version, locate, reading, writing
from corpusdx_ingest import CorpusdxError
from corpusdx_ingest._base import log, nearest
from corpusdx_ingest._corpus import (
    Description,
    LabelRules,
    Recipe,
    Request,
    check_name,
    load_recipe,
    recipe_names,
    replace_corpus,
    store_description,
    store_rules,
    stored_description,
    stored_rules,
    warn_of_unused_rules,
)
from corpusdx_ingest._parquet import Origin
from corpusdx_ingest._raw_rows import is_unchanged

if TYPE_CHECKING:
    from corpusdx_ingest._corpus import Plan, Staged


class Parquet(NamedTuple):
    """A folder to write shards to, in the place of a warehouse."""

    root: Path
    is_all: bool
    """Whether the entry names all the files of its corpus, so that the shards of any others must go."""


Destination = StrPath | Parquet | None


def _request(name: str, entry: CorpusEntry) -> Request:
    return Request(
        corpus=name,
        paths=tuple(entry.paths or ((None, path) for path in entry.from_path)),
        format=entry.format,
        reader=entry.reader.model_dump(exclude_unset=True),
        texts=tuple(entry.texts),
        label_by_folder=entry.label_by_folder,
        id_type=entry.id_type,
        id_map=entry.id_map,
        id_map_columns=tuple(entry.id_map_columns),
        split_ids=tuple((split, path) for split, path in entry.split_ids if split),
        split_by=entry.split_by or "document_id",
        splits=entry.splits,
        encoding=entry.encoding,
    )


def _over_recipe(request: Request, recipe: Recipe) -> Request:
    return replace(
        request,
        reader={**recipe.reader, **request.reader},
        label_by_folder={**recipe.label_by_folder, **request.label_by_folder},
        id_type=request.id_type or recipe.id_type,
        id_map_columns=request.id_map_columns if request.id_map else recipe.id_map_columns,
    )


class Corpus:
    """A corpus to load: the user's options, over those of its recipe if it has one."""

    def __init__(self, name: str, entry: CorpusEntry) -> None:
        self.name = check_name("corpus", name)
        self.recipe_name = None if entry.paths else entry.recipe or name
        if self.recipe_name and self.recipe_name not in recipe_names():
            raise CorpusdxError(
                f"The catalogue has no corpus {name!r}. {nearest(name, recipe_names())} "
                "For your own files, give their paths, and no --from."
            )
        self._recipe = recipe = load_recipe(self.recipe_name) if self.recipe_name else None
        request = _request(name, entry)
        self._request = _over_recipe(request, recipe) if recipe else request
        self._own_rules = LabelRules(entry.label_map, entry.keep_labels, entry.drop_labels)
        self._recipe_rules = (
            LabelRules(recipe.label_map, recipe.keep_labels, recipe.drop_labels) if recipe else LabelRules()
        )
        self._rules = self._own_rules.over(self._recipe_rules)
        self._description = Description(
            *(getattr(entry, key) or getattr(recipe, key, None) for key in Description._fields)
        )

    def _fingerprint(self, request: Request) -> str:
        return request.fingerprint(__version__, *filter(None, [self._recipe]))

    def local_fingerprint(self) -> str | None:
        """What loading would store now. None for a download, which only its cache can tell."""
        return self._fingerprint(self._request) if self._request.paths else None

    def has_stored_settings(self, con: Connection) -> bool:
        stored = stored_rules(con, self.name), stored_description(con, self.name)
        return stored == (self._rules.rows(), self._description)

    def store_settings(self, con: Connection) -> None:
        """Store the label rules and the description, which need no reading of the files."""
        store_rules(con, self.name, self._rules)
        store_description(con, self.name, self._description)
        warn_of_unused_rules(con, self.name, self._own_rules, self._recipe_rules)

    def _origin(self, fingerprint: str) -> Origin:
        rules = [list(rule) for rule in sorted(self._rules.rows())]
        return Origin(
            self.name, current_version(), fingerprint, self.recipe_name, rules, [*self._description]
        )

    def _is_loaded(self, fingerprint: str, warehouse: Destination) -> bool:
        """Whether these files are stored already. If so, update the stored label rules and description."""
        if isinstance(warehouse, Parquet):
            from corpusdx._inputs.parquet.ingest import is_published

            if is_there := is_published(warehouse.root, self._origin(fingerprint), is_all=warehouse.is_all):
                log.info("%s: unchanged.", self.name)
            return is_there
        if not locate(warehouse).exists():
            return False
        with reading(warehouse) as con:
            if not is_unchanged(con, "corpus", self.name, fingerprint):
                return False
            is_current = self.has_stored_settings(con)
        if not is_current:
            with writing(warehouse) as con:
                self.store_settings(con)
        log.info(
            "%s: %s.", self.name, "unchanged" if is_current else "the files are unchanged; settings updated"
        )
        return True

    def _store(self, plan: "Plan", staged: "Staged", fingerprint: str, warehouse: Destination) -> None:
        if isinstance(warehouse, Parquet):
            from corpusdx._inputs.parquet.ingest import store_shards

            origin = self._origin(fingerprint)
            store_shards(warehouse.root, plan, staged, origin, self.store_settings, is_all=warehouse.is_all)
            return
        from corpusdx_ingest._corpus import announce

        with writing(warehouse) as con:
            replace_corpus(con, staged, self.recipe_name, fingerprint)
            self.store_settings(con)
            announce(con, plan)

    def _load_own_files(self, warehouse: Destination, refresh: bool) -> None:
        fingerprint = self._fingerprint(self._request)
        if not refresh and self._is_loaded(fingerprint, warehouse):
            return
        from corpusdx_ingest._corpus import plan_own_files, stage

        if self.name in recipe_names():
            log.warning(
                "%s: these files are read as your own, without the catalogue's recipe. For the recipe, use "
                "`corpusdx ingest corpus %s --from PATH`.",
                *[self.name] * 2,
            )
        with plan_own_files(self._request) as plan, stage(plan) as staged:
            self._store(plan, staged, fingerprint, warehouse)

    def _load_published(self, recipe: Recipe, warehouse: Destination, refresh: bool) -> None:
        request = self._request
        urls = [] if request.paths else recipe.downloads
        if urls:
            from corpusdx_ingest._corpus import download_all

            request = replace(
                request, paths=tuple((None, path) for path in download_all(urls, refresh=refresh))
            )
        fingerprint = self._fingerprint(request)
        if not refresh and self._is_loaded(fingerprint, warehouse):
            return
        from corpusdx_ingest._corpus import Published

        with Published(self.recipe_name or self.name, recipe, request, urls).stage() as (plan, staged):
            self._store(plan, staged, fingerprint, warehouse)

    def load(self, warehouse: Destination, *, refresh: bool = False) -> None:
        if not isinstance(warehouse, Parquet) and locate(warehouse).exists():
            with reading(warehouse) as con:
                refuse_change_of_corpora(con, "Give that folder with --parquet, or name another --warehouse.")
        if self._recipe:
            self._load_published(self._recipe, warehouse, refresh)
        else:
            self._load_own_files(warehouse, refresh)
