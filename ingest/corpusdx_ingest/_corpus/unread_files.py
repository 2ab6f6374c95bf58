"""The files that were neither read as corpus files nor opened as their texts."""

import re
from collections.abc import Collection, Iterator
from dataclasses import replace
from posixpath import dirname

from corpusdx_ingest import _formats
from corpusdx_ingest._base import CorpusdxError, Finding, InputError
from corpusdx_ingest._corpus.listed_splits import read_splits_table
from corpusdx_ingest._corpus.plan import Plan
from corpusdx_ingest._corpus.split_names import splits_in
from corpusdx_ingest._files import Found

NO_PART = "The file was not read as part of the corpus."
_ABOUT_THE_CORPUS = re.compile(
    r"readme|licen[cs]e|copying|changes|changelog|notice|.*\.(?:conf|dtd|key)$", re.I
)


def _is_about_the_corpus(found: Found) -> bool:
    return bool(_ABOUT_THE_CORPUS.match(found.parts[-1]))


def _is_table_of_splits(found: Found) -> bool:
    if not found.parts[-1].lower().endswith((".csv", ".tsv", ".json")):
        return False
    try:
        splits = read_splits_table(replace(found.source), "document_id").splits
    except CorpusdxError:
        return False
    return len(splits) > 1 and any(splits_in(split) or "fold" in split.lower() for split in splits)


def _left(plan: Plan, companions: set[str]) -> Iterator[Found]:
    return (found for found in plan.others if found.source.name not in companions)


def unread_named_files(plan: Plan, companions: set[str]) -> list[InputError]:
    """An error for each file that the user has named and that no reader could use."""
    named = (found for found in _left(plan, companions) if found.is_named and not _is_about_the_corpus(found))
    return [_formats.why_unreadable(found.source) for found in named]


def skipped(plan: Plan, companions: set[str], splits: Collection[str]) -> Iterator[Finding]:
    yield from (Finding("skipped_file", "info", why, name) for name, why in plan.passed_over.items())
    brat_files = [file.source.name for file in plan.files if file.format == "brat"]
    texts = [name for name in companions if name.endswith(".txt")] if brat_files else []
    tables = {finding.file for finding in plan.findings if finding.kind == "texts_from"}
    text_folders = {dirname(name) for name in (*brat_files, *texts) if name not in tables}
    present = {word for split in splits for word in splits_in(split)}
    for found in _left(plan, companions):
        name, may_be_data = found.source.name, not _is_about_the_corpus(found)
        if may_be_data and name.endswith(".txt") and dirname(name) in text_folders:
            message = "The text has no .ann file, so it does not count. Add an empty one if it is a document."
            yield Finding("text_without_annotation_file", "warning", message, name)
            continue
        yield Finding("skipped_file", "info", NO_PART, name)
        if plan.may_find_lists and not plan.own_splits and _is_table_of_splits(found):
            message = f"{name} looks like a table of splits, and is not used. To use it, add --splits {name}."
            yield Finding("missing_split", "warning", message, name)
        elif may_be_data and (
            absent := {word for part in found.parts[1:] for word in splits_in(part)} - present
        ):
            present |= absent
            split = min(absent)
            message = (
                f"There is no {split} split: {name} is not in the format read. "
                f"If it lists ids, add --split-ids {split}={name}."
            )
            yield Finding("missing_split", "warning", message, name)
