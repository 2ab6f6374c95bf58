"""The plan for a user's own files: formats from their content, splits from their names."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from itertools import groupby

from corpusdx_ingest import _formats
from corpusdx_ingest._base import CorpusdxError, Finding, InputError, nearest
from corpusdx_ingest._corpus.file_choice import choose_files
from corpusdx_ingest._corpus.fold_names import Files, named_folds, possible_folds
from corpusdx_ingest._corpus.manifests import written_files
from corpusdx_ingest._corpus.other_texts import find_other_texts
from corpusdx_ingest._corpus.plan import STANDOFF_ENDINGS, Plan, is_standoff, refuse, start_plan, stem
from corpusdx_ingest._corpus.request import Request
from corpusdx_ingest._corpus.side_files import broken_downloads, is_empty, other_views
from corpusdx_ingest._corpus.split_names import WHOLE, detect_splits
from corpusdx_ingest._corpus.texts import TextIndex
from corpusdx_ingest._files import Found, Source, find_files, is_ignored

_COMPANION_ENDINGS = (".txt", ".a2", ".txt.gz", ".a2.gz", ".conf")
_GENERAL_ENDING = re.compile(r"\.(xmi|spacy|arrow)(\.gz)?$", re.IGNORECASE)
"""Beside a corpus in another format, such a file is a side file, and may be damaged."""


def check_format(name: str) -> None:
    if name not in _formats.formats():
        raise CorpusdxError(f"There is no format {name!r}. {nearest(name, _formats.formats())}")


def _texts_beside_annotations(files: list[Found]) -> set[str]:
    """The names of the texts that have a standoff file beside them. Their format is not detected."""
    names = {found.source.name: found.source.name.removesuffix(".gz") for found in files}
    annotated = {stem(name) for name in names.values() if name.endswith(STANDOFF_ENDINGS)}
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
    if source.head().strip() and _formats.looks_broken(source):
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
    likeliest = max(others, key=lambda found: found.source.path.stat().st_size, default=None)
    if likeliest and not wanted:
        return InputError(where, None, f"found {what}{passed}. {_formats.why_unreadable(likeliest.source)}")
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
        beside = set() if request.format in (_formats.PLAIN_TEXT, _formats.SPAN_TABLE) else beside
        views = other_views([found for _, files in groups for found in files])
        chosen: list[tuple[Found, str, str | None]] = []
        others: list[Found] = []
        broken: list[tuple[Found, InputError]] = []
        for split, files in groups:
            before = len(chosen) + len(broken), len(others)
            for found in (found for found in files if found.source.name not in views):
                try:
                    form = None if found.source.name in beside else _format_of(found, request.format)
                except InputError as error:
                    broken.append((found, error))
                    continue
                if form:
                    chosen.append((found, form, split or written.split_of(found)))
                else:
                    others.append(found)
            if len(chosen) + len(broken) == before[0] and (split or not before[0]):
                where = ", ".join(str(path) for name, path in request.paths if name == split)
                raise _nothing_found(where, others[before[1] :], request.format)

        chosen, others, choices = choose_files(chosen, others, request)
        has_other_format = bool(chosen) and not any(form in _formats.GENERAL for _, form, _ in chosen)
        errors = []
        for found, why in broken:
            if has_other_format and not found.is_named and _GENERAL_ENDING.search(found.source.name):
                others.append(found)
            else:
                errors.append(why)
        loose = [found for found in others if found.source.name not in beside]
        empty = broken_downloads(
            list(filter(is_empty, loose)), [found for found, _, _ in chosen], [s for s, _ in groups if s]
        )
        errors += [_formats.why_unreadable(found.source) for found in empty]
        given_texts = stack.enter_context(find_files(request.texts, encoding=request.encoding))
        texts = [found.source for found in (*loose, *given_texts)]
        plan = start_plan(request, TextIndex(texts))
        plan.others, plan.errors, plan.passed_over = others, errors, views
        plan.findings += choices
        try:
            detected = iter(_splits_of_unnamed(plan, chosen))
        except CorpusdxError:
            refuse(errors)
            raise
        for found, form, split in chosen:
            plan.add(found, form, *((split, None) if split else next(detected)))
        _lend_texts(plan, [found.source for found in others if found.source.name in beside])
        find_other_texts(plan, texts)
        yield plan


def _lend_texts(plan: Plan, annotated: list[Source]) -> None:
    """Offer the texts that lie beside one layer to the layers in other folders."""
    layers = Counter(stem(file.source.path.name) for file in plan.files)
    for source in annotated:
        if layers[stem(source.path.name)] > 1:
            plan.texts.add_annotated(source)


def _folds(plan: Plan, files: Files, splits: list[str], named: list[str | None]) -> list[str | None]:
    """Each file's fold. Named folds are sure; others are only possible."""
    if not any(named):
        return possible_folds(files, splits)
    is_stray = any(split == WHOLE and not fold for split, fold in zip(splits, named, strict=True))
    if is_stray or all(split == "train" for split, fold in zip(splits, named, strict=True) if fold):
        why = "other files have no fold or split" if is_stray else "all are named as train"
        message = (
            f"Some files are named as folds, but {why}, so they are read as one split. "
            "To compare folds, name them: fold1=PATH fold2=PATH."
        )
        plan.findings.append(Finding("folds", "warning", message))
        return [None] * len(files)
    plan.has_folds = True
    return named


def _splits_of_unnamed(
    plan: Plan, chosen: list[tuple[Found, str, str | None]]
) -> list[tuple[str, str | None]]:
    """The split and the fold of each file for which the user has named no split."""
    unnamed = [(found, is_standoff(form)) for found, form, split in chosen if split is None]
    others, folds = [found for found, _, split in chosen if split], named_folds(unnamed)
    try:
        splits, notes = detect_splits(unnamed, others, folds)
    except CorpusdxError:
        if plan.own_splits is None:
            raise
        return [(WHOLE, None)] * len(unnamed)
    plan.findings.extend(Finding("split_by_name", "info", note) for note in notes)
    plan.may_find_lists = not (others or plan.own_splits or any(folds)) and set(splits) == {WHOLE}
    return list(zip(splits, _folds(plan, unnamed, splits, folds), strict=True))
