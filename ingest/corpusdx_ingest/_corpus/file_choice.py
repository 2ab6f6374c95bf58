"""Chooses among a corpus's files where one cannot be judged without the others."""

from collections import Counter
from dataclasses import replace
from pathlib import Path

from corpusdx_ingest import _formats
from corpusdx_ingest._base import Finding, counted
from corpusdx_ingest._corpus.request import Request
from corpusdx_ingest._corpus.split_names import splits_in
from corpusdx_ingest._files import NAMES_FILE, Found, root_name

Chosen = list[tuple[Found, str, str | None]]
"""Files, each with its format, and its split if the user has named it."""


def _place(found: Found) -> tuple[Path, str]:
    return found.source.path.parent, found.source.path.suffix


def _splits(found: Found, named: str | None) -> set[str]:
    return {named} if named else {split for part in found.parts for split in splits_in(part)}


def _extracts(chosen: Chosen) -> dict[str, str]:
    """The files in a general format whose split is there in another format too, each with its format."""
    covered = [_splits(found, split) for found, form, split in chosen if form not in _formats.GENERAL]
    if not covered:
        return {}
    known = set().union(*covered)
    return {
        found.source.name: form
        for found, form, split in chosen
        if form in _formats.GENERAL
        and not found.is_named
        and not (all(covered) and (own := _splits(found, split)) and own.isdisjoint(known))
    }


def _names_of_tags(chosen: Chosen) -> set[str]:
    """The files such as `tags.txt`, whose lines `B-Gene 1` look like CoNLL."""
    folders = {found.source.path.parent for found, form, _ in chosen if form == "tokens-tags"}
    return {
        found.source.name
        for found, form, _ in chosen
        if form == "conll" and found.source.path.parent in folders and NAMES_FILE.fullmatch(found.parts[-1])
    }


def _texts_with_numbers(chosen: Chosen, others: list[Found]) -> set[str]:
    """The few files, in a folder of texts that tables annotate, that look like tables by chance."""
    tables = [found for found, form, _ in chosen if form in ("span-list", _formats.SPAN_TABLE)]
    texts, alike = (Counter(map(_place, files)) for files in (others if tables else [], tables))
    few = {
        found.source.name
        for found in tables
        if not found.is_named
        and _place(found)[1] in (".txt", "")
        and texts[_place(found)] > 4 * alike[_place(found)]
    }
    return few if len(few) < len(tables) else set()


def _unannotated_xml(chosen: Chosen, others: list[Found]) -> Chosen:
    """XML files with no mention show no format. They have that of the files beside them with their root."""
    known = {
        (found.source.path.parent, root_name(replace(found.source))): (form, split)
        for found, form, split in chosen
        if form in ("inline-xml", "offset-xml")
    }
    files = (found for found in others if known and ".xml" in found.source.path.name.lower())
    alike = (
        (found, known.get((found.source.path.parent, root_name(replace(found.source))))) for found in files
    )
    return [(found, *like) for found, like in alike if like]


def choose_files(
    chosen: Chosen, others: list[Found], request: Request
) -> tuple[Chosen, list[Found], list[Finding]]:
    """The files to read, the other files, and what to tell the user."""
    findings = []
    mistaken = _names_of_tags(chosen) | _texts_with_numbers(chosen, others)
    others = others + [found for found, _, _ in chosen if found.source.name in mistaken]
    chosen = [entry for entry in chosen if entry[0].source.name not in mistaken]
    extracts = _extracts(chosen)
    sizes: Counter[bool] = Counter()
    for found, _, _ in chosen if extracts else ():
        sizes[found.source.name in extracts] += found.source.path.stat().st_size
    # What is read may be no more than an example beside the real files.
    is_more = sizes[True] > 10 * sizes[False]
    for form in sorted(set(extracts.values())):
        names = [name for name, its_form in extracts.items() if its_form == form]
        message = (
            f"Passed over {counted(len(names), 'file')} in the format {form}, such as {names[0]}, since the "
            f"corpus is there in another format. --format {form} reads them instead."
        )
        findings.append(Finding("other_format", "warning" if is_more else "info", message))
    exported = (
        found.source.name
        for found, form, _ in chosen
        if form in ("uima-xmi", "webanno-tsv") and not found.is_named and found.source.name not in extracts
    )
    versions, said = _formats.other_versions(exported, request.reader.get("annotator"))
    findings += [Finding("records_left_out", "warning", said)] if said else []
    passed = extracts.keys() | versions
    kept = [entry for entry in chosen if entry[0].source.name not in passed]
    adopted = _unannotated_xml(kept, others)
    if not kept:
        return chosen, others, []
    names_adopted = {found.source.name for found, _, _ in adopted}
    others = [found for found in others if found.source.name not in names_adopted]
    return kept + adopted, others + [found for found, _, _ in chosen if found.source.name in passed], findings
