"""The plan for a user's own files: formats from their content, splits from their names."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from itertools import groupby

from corpusdx_ingest import _formats
from corpusdx_ingest._base import CorpusdxError, Finding, InputError, nearest
from corpusdx_ingest._corpus.file_choice import choose_files
from corpusdx_ingest._corpus.manifests import written_files
from corpusdx_ingest._corpus.plan import Plan, is_standoff, refuse, start_plan, stem
from corpusdx_ingest._corpus.request import Request
from corpusdx_ingest._corpus.split_names import WHOLE, detect_splits
from corpusdx_ingest._corpus.texts import TextIndex
from corpusdx_ingest._files import Found, find_files, is_ignored

_COMPANION_ENDINGS = (".txt", ".a2", ".txt.gz", ".a2.gz", ".conf")
_ANNOTATION_ENDINGS = (".ann", ".a1", ".a2", ".txt.knowtator.xml")


def check_format(name: str) -> None:
    if name not in _formats.formats():
        raise CorpusdxError(f"There is no format {name!r}. {nearest(name, _formats.formats())}")


def _texts_beside_annotations(files: list[Found]) -> set[str]:
    """The names of the texts that have a standoff file beside them. Their format is not detected."""
    names = {found.source.name: found.source.name.removesuffix(".gz") for found in files}
    annotated = {stem(name) for name in names.values() if name.endswith(_ANNOTATION_ENDINGS)}
    return {name for name, plain in names.items() if plain.endswith(".txt") and plain[:-4] in annotated}


def _format_of(found: Found, wanted: str | None) -> str | None:
    """The file's format, or None if the file is to be skipped."""
    # A copy, as a `Source` keeps the 64 KB that detection reads.
    source = replace(found.source)
    if wanted and found.is_named and not (is_standoff(wanted) and source.name.endswith(_COMPANION_ENDINGS)):
        return wanted
    if wanted and _formats.formats()[wanted].detect(source):
        return wanted
    if form := _formats.detect(source):
        return None if wanted else form.name
    if _formats.looks_broken(source):
        raise _formats.why_unreadable(source)
    return None


def _found_by_split(request: Request, stack: ExitStack) -> list[tuple[str | None, list[Found]]]:
    side_files = {path.resolve() for path in request.side_files()}
    side_names = {path.name for path in request.side_files()}
    groups: list[tuple[str | None, list[Found]]] = []
    for split, given in groupby(
        sorted(request.paths, key=lambda pair: pair[0] is None), lambda pair: pair[0]
    ):
        files = stack.enter_context(find_files([path for _, path in given], encoding=request.encoding))
        # A file in a named split is not read again because a folder holds it too.
        taken = {f.location for name, earlier in groups if split in (None, name) for f in earlier}
        files = [
            found
            for found in files
            if not (taken and found.location in taken)
            and not (found.source.path.name in side_names and found.source.path.resolve() in side_files)
        ]
        groups.append((split, files))
    return groups


def _nothing_found(where: str, others: list[Found], wanted: str | None) -> CorpusdxError:
    if len(others) == 1 and not _formats.detect(others[0].source):
        return _formats.why_unreadable(others[0].source)
    what = f"no file in the format {wanted}" if wanted else "no corpus file"
    passed = f" among {len(others):,} files, such as {others[0].source.name}" if others else ""
    return InputError(where, None, f"found {what}{passed}. The formats are {', '.join(_formats.formats())}.")


@contextmanager
def plan_own_files(request: Request) -> Iterator[Plan]:
    """Find the files, their formats and their splits. Unpacked archives last until the block ends."""
    if request.format:
        check_format(request.format)
    for _, path in request.paths:
        if path.is_dir() and all(is_ignored(entry.name) for entry in path.iterdir()):
            raise InputError(str(path), None, "the folder is empty.")
    with ExitStack() as stack:
        groups = _found_by_split(request, stack)
        written = written_files(found for _, files in groups for found in files)
        groups = [(split, [one for one in files if not written.is_manifest(one)]) for split, files in groups]
        beside = _texts_beside_annotations([found for _, files in groups for found in files])
        beside = set() if request.format == _formats.PLAIN_TEXT else beside
        chosen: list[tuple[Found, str, str | None]] = []
        others: list[Found] = []
        errors: list[InputError] = []
        for split, files in groups:
            before = len(chosen) + len(errors), len(others)
            for found in files:
                try:
                    form = None if found.source.name in beside else _format_of(found, request.format)
                except InputError as error:
                    errors.append(error)
                    continue
                if form:
                    chosen.append((found, form, split or written.split_of(found)))
                else:
                    others.append(found)
            if len(chosen) + len(errors) == before[0] and (split or not before[0]):
                where = ", ".join(str(path) for name, path in request.paths if name == split)
                raise _nothing_found(where, others[before[1] :], request.format)

        chosen, others, choices = choose_files(chosen, others, request)
        texts = [found.source for found in others if found.source.name not in beside]
        texts += [
            found.source
            for found in stack.enter_context(find_files(request.texts, encoding=request.encoding))
        ]
        plan = start_plan(request, TextIndex(texts))
        plan.others, plan.errors = others, errors
        plan.findings += choices
        try:
            detected = iter(_splits_of_unnamed(plan, chosen))
        except CorpusdxError:
            refuse(errors)
            raise
        for found, form, split in chosen:
            plan.add(found, form, split or next(detected))
        yield plan


def _splits_of_unnamed(plan: Plan, chosen: list[tuple[Found, str, str | None]]) -> list[str]:
    unnamed = [(found, is_standoff(form)) for found, form, split in chosen if split is None]
    try:
        splits, notes = detect_splits(unnamed, [found for found, _, split in chosen if split])
    except CorpusdxError:
        if plan.own_splits is None:
            raise
        return [WHOLE] * len(unnamed)
    plan.findings.extend(Finding("split_by_name", "info", note) for note in notes)
    return splits
