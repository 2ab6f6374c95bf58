"""The folders of an exported INCEpTION project: `annotation/DOCUMENT/USER` and `curation/DOCUMENT/USER`."""

import re
from collections.abc import Iterable

from corpusdx_ingest._base import CorpusdxError
from corpusdx_ingest._files import Source
from corpusdx_ingest._formats._choices import listed, option
from corpusdx_ingest._formats._messages import file_name

_CURATED, _UNTOUCHED = "CURATION_USER", "INITIAL_CAS"
_IN_PROJECT = re.compile(
    r"(?P<project>(?:.*/)?)(?:annotation|curation)/(?P<document>[^/]+\.[A-Za-z]\w*)(?<!\.zip)/"
    r"(?:[^/]+\.zip/)?(?P<user>[^/]+)\.(?:xmi|tsv)(?:\.gz)?"
)
_ENDINGS = re.compile(r"(?:\.(?:txt|xmi|tsv|xml|zip))+$", re.IGNORECASE)


def document_id(source: Source, title: str | None = None) -> str:
    """The document's name in its project, else its title, else its file's or folder's name."""
    place = _IN_PROJECT.fullmatch(source.name)
    *_, folder, own = ("", *source.name.split("/"))
    is_users = own.partition(".")[0] in (_CURATED, "admin") and bool(folder)
    name = place["document"] if place else title or (folder if is_users else file_name(source))
    return _ENDINGS.sub("", name) or name


def other_versions(names: Iterable[str], annotator: str | None) -> tuple[set[str], str | None]:
    """The files that hold other versions of a project's documents than the one to read, and what to say."""
    versions: dict[tuple[str, str], dict[str, str]] = {}
    for name in names:
        if place := _IN_PROJECT.fullmatch(name):
            versions.setdefault((place["project"], place["document"]), {})[name] = place["user"]
    users = sorted({user for files in versions.values() for user in files.values()} - {_UNTOUCHED})
    if annotator and versions and annotator not in users:
        raise CorpusdxError(
            f"No document was annotated by {annotator!r}. The annotators are {listed(users)}."
        )
    others, taken, without = set(), set(), 0
    for files in versions.values():
        wanted = [name for name, user in files.items() if user != _UNTOUCHED and annotator in (None, user)]
        chosen = min(wanted, key=lambda name: (files[name] != _CURATED, files[name]), default=None)
        others |= files.keys() - {chosen}
        taken |= {files[chosen]} if chosen else set()
        without += chosen is None
    if not without and len(users) < 2:
        return others, None
    message = (
        f"One version of each document is read: that of {listed(sorted(taken))}. The annotators are "
        f"{listed(users)}; choose one with {option('annotator', 'NAME')}."
    )
    return others, message + (
        f" Documents with no such version are left out: {without:,}." if without else ""
    )
