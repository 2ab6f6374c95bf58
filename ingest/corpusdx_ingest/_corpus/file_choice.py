"""Chooses among a corpus's files where one cannot be judged without the others."""

from dataclasses import replace

from corpusdx_ingest import _formats
from corpusdx_ingest._base import Finding, counted
from corpusdx_ingest._corpus.request import Request
from corpusdx_ingest._corpus.split_names import splits_in
from corpusdx_ingest._files import Found, root_name

Chosen = list[tuple[Found, str, str | None]]
"""Files, each with its format, and its split if the user has named it."""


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
    extracts = _extracts(chosen)
    for form in sorted(set(extracts.values())):
        names = [name for name, its_form in extracts.items() if its_form == form]
        message = (
            f"Passed over {counted(len(names), 'file')} in the format {form}, such as {names[0]}, since the "
            f"corpus is there in another format. --format {form} reads them instead."
        )
        findings.append(Finding("other_format", "info", message))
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
