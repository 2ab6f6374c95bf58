"""The plan for a corpus of the catalogue: its recipe picks the files from a download or a local copy."""

import fnmatch
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import cache, partial

from corpusdx_ingest._base import Finding, InputError
from corpusdx_ingest._corpus.listed_splits import read_lists
from corpusdx_ingest._corpus.plan import Plan, start_plan
from corpusdx_ingest._corpus.recipes import Layout, Recipe
from corpusdx_ingest._corpus.request import Request
from corpusdx_ingest._corpus.shards import Staged
from corpusdx_ingest._corpus.staging import stage
from corpusdx_ingest._corpus.texts import TextIndex
from corpusdx_ingest._files import Found, find_files


@cache
def _compiled(pattern: str) -> list[re.Pattern[str]]:
    return [re.compile(fnmatch.translate(name), re.IGNORECASE) for name in reversed(pattern.split("/"))]


def _tail(location: tuple[str, ...], pattern: str) -> tuple[str, ...] | None:
    """The end of the path that the pattern matches. A file may be gzipped."""
    names = (*location[:-1], location[-1].removesuffix(".gz"))
    steps = _compiled(pattern)
    matches = len(names) >= len(steps) and all(map(re.Pattern.match, steps, reversed(names)))
    return names[-len(steps) :] if matches else None


def _patterns(layout: Layout) -> list[str]:
    files = [pattern for patterns in layout.files.values() for pattern in patterns]
    return [*files, *layout.texts, *layout.split_ids.values(), *filter(None, [layout.id_map])]


def _pick(files: Sequence[Found], patterns: Sequence[str]) -> list[Found]:
    picked: dict[tuple[str, ...], Found] = {}
    for pattern in patterns:
        for found in files:
            if (tail := _tail(found.location, pattern)) and picked.setdefault(tail, found) is not found:
                cause = f"is a second copy of {picked[tail].source.name}. Give --from only one of them."
                raise InputError(found.source.name, None, cause)
    return list(picked.values())


class Published:
    """Reads a corpus by its recipe. If the files differ from it, a copy warns and a download is refused,
    unless only its number of annotations differs."""

    def __init__(self, name: str, recipe: Recipe, request: Request, urls: Sequence[str]) -> None:
        """`urls` are where the request's paths were downloaded from; none for a local copy."""
        self._name, self._recipe, self._request, self._urls = name, recipe, request, urls
        self._paths = [path for _, path in request.paths]
        self._where = ", ".join(urls or map(str, self._paths))

    def _differs(self, plan: Plan, kind: str, message: str) -> None:
        if self._urls:
            raise InputError(self._where, None, f"{message} The published files may have changed.")
        plan.findings.append(Finding(kind, "warning", message))

    def _layout(self, files: Sequence[Found]) -> Layout:
        for layout in self._recipe.layouts:
            if any(_pick(files, patterns) for patterns in layout.files.values()):
                return layout
        expected = ", ".join(patterns[0] for patterns in self._recipe.layouts[0].files.values())
        cause = f"holds none of the files of {self._name} ({expected})."
        if not self._urls:
            cause += " To read other files as they are, give their path without --from."
        raise InputError(self._where, None, cause)

    def _plan(self, files: Sequence[Found]) -> Plan:
        recipe, layout = self._recipe, self._layout(files)
        id_maps = [found.source for found in _pick(files, list(filter(None, [layout.id_map])))]
        texts = TextIndex(found.source for found in _pick(files, layout.texts))
        plan = start_plan(self._request, texts, next(iter(id_maps), None))
        if layout.id_map and not id_maps and not self._request.id_map:
            message = f"{layout.id_map} is missing, so some ids of the articles are unknown."
            self._differs(plan, "missing_file", message)
        for split, patterns in layout.files.items():
            picked = _pick(files, patterns)
            for found in picked:
                plan.add(found, recipe.format, split)
            for pattern in patterns:
                if picked and not any(_tail(found.location, pattern) for found in picked):
                    self._differs(
                        plan, "missing_file", f"No file matches {pattern}, so its annotations are missing."
                    )
            if not picked:
                self._differs(
                    plan, "missing_split", f"The split {split} is missing: no file matches {patterns[0]}."
                )
        lists = []
        for split, pattern in layout.split_ids.items():
            if not (picked := _pick(files, [pattern])):
                self._differs(
                    plan, "missing_split", f"The split {split} is missing: no file matches {pattern}."
                )
            lists += [(split, found.source) for found in picked]
        if lists:
            plan.published_splits = read_lists(lists, recipe.split_by)
            plan.side_files += [(source, "id list") for _, source in lists]
        return plan

    def _differences(
        self, plan: Plan, noun: str, counts: Mapping[str, int], by_split: Mapping[str, int], total: int
    ) -> Iterator[str]:
        is_partial = any(finding.kind == "missing_split" for finding in plan.findings)
        expected = [
            (f"The split {split}", counts.get(split, 0), published)
            for split, published in by_split.items()
            if split in counts or not is_partial
        ]
        if not is_partial and all(found == published for _, found, published in expected):
            expected = [("The corpus", sum(counts.values()), total)]
        for what, found, published in expected:
            if found != published:
                yield f"{what} has {found:,} {noun}, but {published:,} were published."

    def _check_counts(
        self, plan: Plan, documents: Mapping[str, int], labels: Mapping[tuple[str, str], int]
    ) -> None:
        recipe = self._recipe
        for message in self._differences(
            plan, "documents", documents, recipe.split_documents, recipe.documents
        ):
            self._differs(plan, "document_count", message)
        annotations = dict.fromkeys(documents, 0)
        for (split, label), count in labels.items():
            if label not in recipe.drop_labels and label in (recipe.keep_labels or [label]):
                annotations[split] += count
        # Never a refusal: reader options change this number, and so may a corrected release.
        for message in self._differences(
            plan, "annotations", annotations, recipe.split_annotations, recipe.annotations
        ):
            message += " This may be another release, so figures may differ from published ones."
            plan.findings.append(Finding("annotation_count", "warning", message))

    def _files(self, stack: ExitStack) -> list[Found]:
        patterns = [pattern for layout in self._recipe.layouts for pattern in _patterns(layout)]
        files = stack.enter_context(
            find_files(
                self._paths, lambda names: any(_tail(names, p) for p in patterns), self._request.encoding
            )
        )
        if self._urls:
            return [
                replace(found, source=replace(found.source, name="/".join(found.parts))) for found in files
            ]
        return files

    @contextmanager
    def stage(self) -> Iterator[tuple[Plan, Staged]]:
        with ExitStack() as stack:
            try:
                plan = self._plan(self._files(stack))
                staged = stack.enter_context(stage(plan, partial(self._check_counts, plan)))
            except InputError as error:
                # A mistake in the user's own lists is no fault of the download.
                own_files = {path.as_posix() for path in self._request.side_files()}
                if self._urls and error.file not in own_files:
                    from corpusdx_ingest._files import forget

                    for url in self._urls:
                        forget(url)
                raise
            yield plan, staged
