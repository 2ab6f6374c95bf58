"""Where the project file asks for something else than the warehouse holds."""

from collections.abc import Callable, Collection, Iterator

from corpusdx._inputs import BY_PROJECT, Corpus, filters_of, local_fingerprint, members_of, remembered_folder
from corpusdx._project import Project
from corpusdx._warehouse import Connection
from corpusdx_ingest import CorpusdxError, InputError
from corpusdx_ingest._base import log
from corpusdx_ingest._files import fingerprint
from corpusdx_ingest._metadata import input_name

_Fingerprints = dict[tuple[str, str], str]
"""By the kind and the name of an input."""


def _differs(stored: str | None, present: Callable[..., str | None], *arguments: object) -> bool:
    """Downloads, and files that are out of reach, cannot be compared: being loaded is enough."""
    try:
        return stored is None or present(*arguments) not in (None, stored)
    except InputError:
        return False


def _fingerprints(con: Connection) -> _Fingerprints:
    rows = con.execute("select input_kind, input_name, fingerprint from raw.inputs").fetchall()
    return {(kind, name): mark for kind, name, mark in rows}


def _unread_corpora(stored: _Fingerprints, project: Project) -> Iterator[str]:
    for name, corpus in project.corpora.items():
        if _differs(stored.get(("corpus", name)), Corpus(name, corpus).local_fingerprint):
            yield name


def _other_unread_inputs(stored: _Fingerprints, project: Project) -> Iterator[str]:
    for name, terminology in project.terminologies.items():
        if _differs(stored.get(("terminology", name)), local_fingerprint, terminology):
            yield name
    named = {input_name(path): path for path in project.metadata.paths}
    for name, path in named.items():
        mark = stored.get(("metadata", name))
        if _differs(mark and mark.partition(":")[2], fingerprint, [path]):
            yield path.name
    for (kind, name), mark in stored.items():
        if kind == "metadata" and mark.startswith(BY_PROJECT) and name not in named:
            yield name.rpartition(" ")[0]


def warn_of_unread_inputs(con: Connection, project: Project, *, required: Collection[str] = ()) -> None:
    """Only `ingest` reads files, so other commands would answer for the old ones without a word.

    For one of the `required` corpora, it is an error.
    """
    stored = _fingerprints(con)
    corpora = [] if remembered_folder(con) else list(_unread_corpora(stored, project))
    if unread := ", ".join(dict.fromkeys([*corpora, *_other_unread_inputs(stored, project)])):
        fact = f"loaded from the files, paths and options that the project now gives: {unread}."
        remedy = "Run `corpusdx ingest`, then `corpusdx build`."
        if any(name in required for name in corpora):
            raise CorpusdxError(f"Not {fact} {remedy}")
        log.warning("Warning: not %s The figures are of what was loaded. %s", fact, remedy)


def _unbuilt(con: Connection, project: Project) -> Iterator[str]:
    def stored(sql: str, name: str) -> set[tuple[str, ...]]:
        return set(con.execute(sql, [name]).fetchall())

    for name, scope in project.scopes.items():
        if stored("select facet, value from raw.scope_filters where scope = ?", name) != filters_of(scope):
            yield f"scopes.{name}"
    for name in project.bundles:
        members = stored(
            "select concat_ws('/', corpus, split) from raw.bundle_members where bundle = ?", name
        )
        if members and members != {(member,) for member in members_of(project, name)}:
            yield f"bundles.{name}"
    for name, entry in project.corpora.items():
        is_loaded = stored("select corpus from raw.corpora where corpus = ?", name)
        if is_loaded and not Corpus(name, entry).has_stored_rules(con):
            yield f"the label rules of corpora.{name}"


def require_built_settings(con: Connection, project: Project) -> None:
    """Refuse marts in which a scope, a bundle or a label means something else than in the project."""
    if changed := list(_unbuilt(con, project)):
        raise CorpusdxError(
            f"The project has changed since the marts were built: {', '.join(changed)}. "
            "Run `corpusdx build` first."
        )
