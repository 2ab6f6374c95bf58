"""Gives brat's mentions their identifiers: from `N` lines, else from `AnnotatorNotes`."""

from collections.abc import Mapping
from typing import NamedTuple

from corpusdx_ingest._base import Annotation
from corpusdx_ingest._formats._interface import ReadContext
from corpusdx_ingest._formats._messages import quote
from corpusdx_ingest._ids import codes_in, identifiers_in, join_identifiers, may_hold_identifier


class Attached(NamedTuple):
    """An identifier or a note, with the id of the annotation that it is given to."""

    file: str
    line: int
    target: str
    text: str


def link_by_references(
    mentions: Mapping[str, Annotation], references: list[Attached], document_id: str, context: ReadContext
) -> None:
    links: dict[str, list[str]] = {}
    for file, line, target, identifier in references:
        if target in mentions:
            links.setdefault(target, []).append(identifier)
        elif target.startswith("T"):
            message = (
                f"{quote(identifier)} is left out: it is given to {target}, which the file does not have."
            )
            context.report(
                "broken_reference", "error", message, line=line, document_id=document_id, file=file
            )
        else:
            context.note("not_read", "Identifiers of events are not read.", line=line, file=file)
    for target, identifiers in links.items():
        mentions[target].link = join_identifiers(identifiers)


def link_by_notes(mentions: Mapping[str, Annotation], notes: list[Attached], context: ReadContext) -> None:
    """Link the mentions that have no link yet."""
    wanted = context.options.get("identifiers_in_notes")
    links: dict[str, list[str]] = {}
    for file, line, target, text in notes:
        is_open = wanted is not False and target in mentions and not mentions[target].link
        if found := is_open and (identifiers_in(text) or (wanted and codes_in(text))):
            links.setdefault(target, []).extend(found)
            message = (
                f"Identifiers such as {quote(found[0])} are taken from notes. "
                "The reader option identifiers_in_notes=false leaves them out."
            )
            context._report_once("identifiers_from", "info", message, line, file)
        elif is_open and may_hold_identifier(text):
            message = f"Notes such as {quote(text)} may hold identifiers, and are not read."
            if not wanted:
                message += (
                    " The reader option identifiers_in_notes=true reads codes of any form, with the prefix "
                    "from prefix_by_label; false ends this warning."
                )
            context._report_once("identifiers_not_read", "warning", message, line, file)
        elif text:
            context.note("not_read", "Notes in free text are not read.", line=line, file=file)
    for target, identifiers in links.items():
        mentions[target].link = join_identifiers(list(dict.fromkeys(identifiers)))
