"""The files that were neither read as corpus files nor opened as their texts."""

import re
from collections.abc import Collection, Iterator

from corpusdx_ingest import _formats
from corpusdx_ingest._base import Finding, InputError
from corpusdx_ingest._corpus.plan import Plan
from corpusdx_ingest._corpus.split_names import splits_in
from corpusdx_ingest._files import Found

_ABOUT_THE_CORPUS = re.compile(
    r"readme|licen[cs]e|copying|changes|changelog|notice|.*\.(?:conf|dtd|key)$", re.I
)


def _is_about_the_corpus(found: Found) -> bool:
    return bool(_ABOUT_THE_CORPUS.match(found.parts[-1]))


def _left(plan: Plan, companions: set[str]) -> Iterator[Found]:
    return (found for found in plan.others if found.source.name not in companions)


def unread_named_files(plan: Plan, companions: set[str]) -> list[InputError]:
    """An error for each file that the user has named and that no reader could use."""
    named = (found for found in _left(plan, companions) if found.is_named and not _is_about_the_corpus(found))
    return [_formats.why_unreadable(found.source) for found in named]


def skipped(plan: Plan, companions: set[str], splits: Collection[str]) -> Iterator[Finding]:
    brat_folders = {file.source.path.parent for file in plan.files if file.format == "brat"}
    present = {word for split in splits for word in splits_in(split)}
    for found in _left(plan, companions):
        name, may_be_data = found.source.name, not _is_about_the_corpus(found)
        if may_be_data and name.endswith(".txt") and found.source.path.parent in brat_folders:
            message = "The text has no .ann file, so it does not count. Add an empty one if it is a document."
            yield Finding("text_without_annotation_file", "warning", message, name)
            continue
        yield Finding("skipped_file", "info", "The file was not read as part of the corpus.", name)
        if may_be_data and (
            absent := {word for part in found.parts[1:] for word in splits_in(part)} - present
        ):
            present |= absent
            split = min(absent)
            message = (
                f"There is no {split} split: {name} is not in the format read. "
                f"If it lists ids, add --split-ids {split}=FILE."
            )
            yield Finding("missing_split", "warning", message, name)
