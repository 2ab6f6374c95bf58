"""Whether the warehouse holds the inputs and settings that the project file gives."""

from collections.abc import Callable, Collection, Iterator
from contextlib import suppress

from corpusdx._inputs import Corpus, metadata, outdated_settings, remembered_folder, systems, terminologies
from corpusdx._project import Project
from corpusdx._warehouse import Connection
from corpusdx_ingest import CorpusdxError, InputError
from corpusdx_ingest._base import log


def _differs(stored: str | None, present: Callable[..., str | None], *arguments: object) -> bool:
    """Downloads, and files that are out of reach, cannot be compared: being loaded is enough."""
    try:
        return stored is None or present(*arguments) not in (None, stored)
    except InputError:
        return False


def unread_inputs(con: Connection, project: Project) -> Iterator[tuple[str, bool]]:
    """The name of each input that `ingest` would read, and whether it is a corpus that surely differs."""
    stored = {(kind, name): mark for kind, name, mark in con.execute("from raw.inputs").fetchall()}
    for name, corpus in {} if remembered_folder(con) else project.corpora.items():
        if _differs(mark := stored.get(("corpus", name)), Corpus(name, corpus).local_fingerprint):
            # A warehouse of format version 1 has no hashes of content.
            yield name, mark != "unknown"
    for name, terminology in project.terminologies.items():
        if _differs(stored.get(("terminology", name)), terminologies.local_fingerprint, terminology):
            yield name, False
    for name, entries in project.systems.items():
        for entry in entries:
            mark = stored.get(("system", systems.run_key(name, entry.bundle)))
            if _differs(mark and mark.partition(" ")[0], systems.local_fingerprint, entry):
                yield name, False
    with suppress(InputError):
        marks = metadata.stored_inputs(con)
        wanted = metadata.wanted_inputs(project.metadata.paths, project.metadata.encoding, marks)
        changed = [name for name, (_, mark) in wanted.items() if not marks.get(name, "").endswith(mark)]
        gone = [name for name in marks if marks[name].startswith(metadata.BY_PROJECT) and name not in wanted]
        yield from ((name.rpartition(" ")[0], False) for name in changed + gone)


def warn_of_unread_inputs(con: Connection, project: Project, *, required: Collection[str] = ()) -> None:
    """Warn of files and options that only `ingest` takes up. For a `required` corpus, raise instead."""
    if unread := list(unread_inputs(con, project)):
        names = ", ".join(dict.fromkeys(name for name, _ in unread))
        fact = f"loaded from the files, paths and options that the project now gives: {names}."
        remedy = "Run `corpusdx ingest`, then `corpusdx build`."
        if any(is_corpus and name in required for name, is_corpus in unread):
            raise CorpusdxError(f"Not {fact} {remedy}")
        log.warning("Warning: not %s The figures are of what was loaded. %s", fact, remedy)


def require_built_settings(con: Connection, project: Project) -> None:
    """Refuse marts in which a scope, a bundle or a label means something else than the project says."""
    given = project.model_fields_set & {"scopes", "bundles", "corpora", "roles"}
    if changed := [key for key in outdated_settings(con, project) if key.partition(".")[0] in given]:
        raise CorpusdxError(
            f"The project has changed since the marts were built: {', '.join(changed)}. "
            "Run `corpusdx build` first."
        )
