"""From the paths that a user gives (files, folders, globs, archives) to the files in them."""

import glob
import hashlib
import os
import re
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, takewhile
from pathlib import Path

from corpusdx_ingest._base import InputError
from corpusdx_ingest._files.archives import Allowance, is_archive, is_ignored, unpack
from corpusdx_ingest._files.hashing import sha256
from corpusdx_ingest._files.object_storage import S3, file_system, is_remote, place, reaching
from corpusdx_ingest._files.scratch import scratch_folder
from corpusdx_ingest._files.source import Source, StrPath, check_encoding

Wanted = Callable[[tuple[str, ...]], bool]
"""Whether a file is needed, told by the names on its absolute path, those inside archives included."""
_ARCHIVE_DEPTH = 3
_OWN_FILES = ("report.html", "corpusdx.yml")
_COMPANION_ENDINGS = (".txt", ".a1", ".a2", ".txt.gz", ".a1.gz", ".a2.gz")
NAMES_FILE = re.compile(
    r"(?:\w*(?:labels?|tags?|classes)\w*\.(?:json|txt)|(?:dataset_infos?|config)\.json|README\.md)(?:\.gz)?",
    re.IGNORECASE,
)
"""The files that may name the numbered tags of a file beside them."""
_NUMBERED_TAGS = re.compile(r".*\.(?:jsonl?|ndjson|parquet|arrow|csv|tsv)(?:\.gz)?", re.IGNORECASE)
_TABLE = re.compile(r".*\.(?:tsv|csv|eval)(?:\.gz)?", re.IGNORECASE)
_TEXTS = re.compile(r"(?:^|[\W_])(?:text|abstract?|sentence|doc|document|note)s?(?:[\W_]|$)|^txt|\.in$", re.I)
_ARCHIVE_ENDINGS = (".zip", ".tar", ".tgz", ".gz", ".bz2", ".xz")


@dataclass(frozen=True)
class Found:
    """A file under one of the given paths."""

    source: Source
    parts: tuple[str, ...]
    """The names from the given file or folder down to this file, the given one first."""
    is_named: bool
    """Whether the user named this very file, rather than a folder, archive or pattern that holds it."""

    @cached_property
    def location(self) -> tuple[str, ...]:
        """The names on the absolute path, an archive counting as a folder."""
        return tuple(os.path.abspath(self.source.name).split(os.sep))  # noqa: PTH100, PTH206


def shared_length(paths: Iterable[Sequence[str]]) -> int:
    """How many names all these paths begin with."""
    return sum(1 for _ in takewhile(lambda names: len(set(names)) == 1, zip(*paths, strict=False)))


def _matches(path: StrPath) -> list[Path]:
    given = Path(path).expanduser()
    if given.exists():
        return [given]
    # Brackets in the name of a folder that exists are no pattern.
    root = next((folder for folder in given.parents if folder.is_dir()), Path())
    matches = glob.glob(str(given.relative_to(root)), root_dir=root, recursive=True)  # noqa: PTH207
    if found := [root / match for match in sorted(matches) if not any(map(is_ignored, Path(match).parts))]:
        return found
    is_pattern = any(mark in str(given) for mark in "*?[")
    raise InputError(str(path), None, "no file matches." if is_pattern else "no such file or folder.")


def _walk(
    root: Path, parts: tuple[str, ...] = (), above: tuple[Path, ...] = ()
) -> Iterator[tuple[str, tuple[str, ...]]]:
    """Each file, with its names below `root`. Making a `Path` of it would take longer than finding it."""
    if not root.is_dir():
        yield str(root), parts
        return
    try:
        entries = sorted(os.scandir(root), key=lambda entry: entry.name)
    except OSError as error:
        raise InputError(str(root), None, f"cannot be read: {error.strerror}.") from None
    above = (*above, root.resolve())
    for entry in entries:
        if is_ignored(entry.name):
            continue
        if not entry.is_dir():
            if entry.is_file() or not Path(entry).exists():
                yield entry.path, (*parts, entry.name)
            continue
        path = root / entry.name
        if not (entry.is_symlink() and any(folder.is_relative_to(path.resolve()) for folder in above)):
            yield from _walk(path, (*parts, entry.name), above)


def _expand(
    found: Found, scratch: Path, wanted: Wanted | None, depth: int = 0, allowance: Allowance | None = None
) -> Iterator[Found]:
    def may_hold(names: tuple[str, ...]) -> bool:
        return not wanted or names[-1].lower().endswith(_ARCHIVE_ENDINGS) or wanted(names)

    source = found.source
    if wanted and not found.is_named and not may_hold(found.location):
        return
    # A file that is wanted by its name need not be opened to see that it is no archive.
    is_plain = wanted and not found.is_named and not source.name.lower().endswith(_ARCHIVE_ENDINGS)
    if is_plain or not is_archive(source):
        yield found
        return
    if depth == _ARCHIVE_DEPTH:
        raise InputError(source.name, None, f"archives are nested more than {depth} deep. Unpack them first.")
    folder = Path(tempfile.mkdtemp(dir=scratch))
    allowance = allowance or Allowance(source)
    unpack(source, folder, allowance, (lambda names: may_hold(found.location + names)) if wanted else None)
    for path, parts in _walk(folder):
        member = replace(source, path=Path(path), name="/".join((source.name, *parts)))
        yield from _expand(Found(member, found.parts + parts, False), scratch, wanted, depth + 1, allowance)


@contextmanager
def find_files(
    paths: Iterable[StrPath], wanted: Wanted | None = None, encoding: str | None = None
) -> Iterator[list[Found]]:
    """Every file under `paths`, once, in a fixed order. Members of archives last until the block ends.

    Files that are not `wanted` may be left out, so that a large archive is not unpacked for a few members.
    """
    encoding = encoding and check_encoding(encoding)
    with scratch_folder() as scratch:
        files: list[Found] = []
        seen: set[str] = set()
        for given in paths:
            for root in _matches(given):
                first, is_named = Path(os.path.abspath(root)).name, root == Path(given).expanduser()  # noqa: PTH100
                for file, parts in _walk(root):
                    if (absolute := os.path.abspath(file)) not in seen:  # noqa: PTH100
                        seen.add(absolute)
                        path = Path(file)
                        source = Source(path, path.as_posix(), given_encoding=encoding)
                        found = Found(source, (first, *parts), is_named and not parts)
                        files.extend(_expand(found, scratch, wanted))
        yield files


def plain_files(given: StrPath) -> list[Path]:
    """The files under a path, pattern or S3 address. Archives are left packed."""
    if not is_remote(root := place(given)):
        return [Path(file) for match in _matches(given) for file, _ in _walk(match)]
    with reaching(root):
        store = file_system(root)
        matches = [str(root)] if root.exists() else store.glob(str(root))
        names = {
            name
            for match in matches
            for name in store.find(match)
            if not any(map(is_ignored, name.split("/")[len(root.parts) - 1 :]))
        }
    if not names:
        raise InputError(str(given), None, "no file matches.")
    return [place(S3 + name) for name in sorted(names) if not name.endswith("/")]


def texts_beside(table: Path) -> list[Path]:
    """The files and folders beside a table of spans whose names say that they hold texts."""
    beside = sorted(table.parent.iterdir()) if _TABLE.fullmatch(table.name) else []
    return [path for path in beside if _TEXTS.search(path.name) and not is_ignored(path.name)]


def _texts_under_other_endings(roots: Sequence[Path]) -> list[Path]:
    standoff = (root for root in roots if root.suffix in (".ann", ".a1", ".a2"))
    bare = {root.with_suffix("") for root in standoff if not root.with_suffix(".txt").exists()}
    folders = sorted({path.parent for path in bare})
    return [path for folder in folders for path in sorted(folder.iterdir()) if path.with_suffix("") in bare]


def with_companions(paths: Iterable[StrPath]) -> list[Path]:
    """The files and folders that `paths` match, and beside each file those that its reader may open."""
    roots = [root for given in paths for root in _matches(given)]
    stems: dict[Path, set[str]] = {}
    for root in roots:
        if root.is_file():
            stems.setdefault(root.parent, set()).add(root.name.partition(".")[0])
    beside = (
        path
        for folder, names in stems.items()
        for path in sorted(folder.iterdir())
        if path.name.partition(".")[0] in names and path.name.endswith(_COMPANION_ENDINGS)
    )
    records = {root.parent for root in roots if _NUMBERED_TAGS.fullmatch(root.name)}
    names = (
        path for one in sorted(records) for path in sorted(one.iterdir()) if NAMES_FILE.fullmatch(path.name)
    )
    tables = {root.parent: root for root in roots if _TABLE.fullmatch(root.name)}
    texts = [*chain.from_iterable(map(texts_beside, tables.values())), *_texts_under_other_endings(roots)]
    return list(dict.fromkeys([*roots, *beside, *names, *texts]))


def fingerprint(paths: Iterable[StrPath], *settings: object) -> str:
    """A hash of `settings`, and of the names and bytes of the files under `paths`, wherever those lie."""
    digest = hashlib.sha256(repr(settings).encode())
    roots = [os.path.abspath(root) for given in paths for root in _matches(given)]  # noqa: PTH100
    shared = shared_length(Path(root).parts[: None if Path(root).is_dir() else -1] for root in roots)
    for root in map(Path, roots):
        for path, parts in _walk(root):
            if not parts or parts[-1] not in _OWN_FILES:
                digest.update(repr((root.parts[shared:], parts, sha256(Path(path)))).encode())
    return digest.hexdigest()
