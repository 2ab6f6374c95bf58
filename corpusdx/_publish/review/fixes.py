"""Turns a sheet's verdicts into changes, and refuses those that are outdated or in conflict."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path
from typing import Any

from corpusdx._decide import Row, ScopedWarehouse, full_texts, some
from corpusdx._publish.review import ids
from corpusdx._publish.review.ids import Present
from corpusdx._publish.review.sheet import EDITED, Verdict, refuse_rows
from corpusdx_ingest._base import nearest
from corpusdx_ingest._ids import parse_link

_NO_LINK = "unlink"
_CHANGED = "Write a new sheet with `corpusdx review`, or clear the verdict."


class _Refused(Exception):
    """A row cannot be applied; the message says why."""


@dataclass
class Fix:
    lines: list[int]
    document: Row
    old: Present | None
    """None for an annotation that is added."""
    edits: dict[str, Any] | None
    """The fields of `Present` that get a new value; None for a removal."""

    @property
    def new(self) -> Present | None:
        blank = Present(-1, 0, 0, "", "", None, 1, False)
        return None if self.edits is None else (self.old or blank)._replace(**self.edits)


def _document(verdict: Verdict, documents: Mapping[str, list[Row]], corpora: Sequence[str]) -> Row:
    copies = documents.get(verdict.candidate.document, [])
    copies = [copy for copy in copies if copy["copy"] == verdict.candidate.copy] or copies
    if not copies:
        raise _Refused(f"its document is not in {some(corpora)}, or its text has changed since. {_CHANGED}")
    if copies[1:]:
        raise _Refused(f"its document has moved, and {some(corpora)} has several copies of it. {_CHANGED}")
    return copies[0]


def _old(candidate: ids.CandidateId, annotations: Sequence[Present]) -> Present | None:
    start, end = candidate.start, candidate.end
    if candidate.is_bare and ids.bare_state(start, end, annotations) == candidate.state:
        return None
    for one in reversed(annotations):
        if (one.start, one.end) == (start, end) and ids.annotation_state(one, annotations) == candidate.state:
            return one
    raise _Refused(f"the annotation at {start}-{end} has changed since the sheet was written. {_CHANGED}")


def _span(verdict: Verdict, text: str) -> tuple[int, int] | None:
    """The span that the row asks for, if any. A new mention comes before new offsets."""
    start, end, cells = verdict.candidate.start, verdict.candidate.end, verdict.cells
    if mention := cells.get("new_mention"):
        # The sheet shows line breaks as spaces.
        pattern = re.compile("(?=(" + r"\s+".join(map(re.escape, mention.split())) + "))")
        places = [found.span(1) for found in pattern.finditer(text)]
        if len(places := [(first, last) for first, last in places if first <= end and start <= last]) != 1:
            where = "stands several times at" if places else "does not touch"
            raise _Refused(f"new_mention {mention!r} {where} the span. Clear it; give new_start and new_end.")
        return places[0]
    if not any(given := [cells.get("new_start"), cells.get("new_end")]):
        return None
    if not all(re.fullmatch("[0-9]{1,10}", number) for number in given if number):
        raise _Refused("new_start and new_end must be whole numbers.")
    return int(given[0] or start), int(given[1] or end)


def _link(field: str, label: str) -> str | None:
    link = None if field.lower() == _NO_LINK else parse_link(field, label)
    if link and link.problems:
        raise _Refused(f"new_link {field!r} names no resource. Give it a prefix, as in MESH:D006073.")
    return link.link if link else None


def _edits(verdict: Verdict, old: Present | None, text: str, labels: set[str]) -> dict[str, Any]:
    """What the row's cells change in the annotation; all its fields, for a new one."""
    cells, edits = verdict.cells, dict[str, Any]()
    if not (label := cells.get("new_label") or (old and old.label)):
        raise _Refused("there is no annotation here yet. To add one, fill in new_label.")
    if label not in labels:
        raise _Refused(f"new_label {label!r} is no label of the corpus. {nearest(label, labels)}")
    if not old or label != old.label:
        edits["label"] = label
    if (field := cells.get("new_link")) and (link := _link(field, label)) != (old and old.link):
        edits["link"] = link
    span = _span(verdict, text) or (None if old else (verdict.candidate.start, verdict.candidate.end))
    if span:
        if not 0 <= span[0] < span[1] <= len(text):
            raise _Refused(f"{span[0]}-{span[1]} is no span in a text of {len(text):,} characters.")
        place: dict[str, Any] = {
            "start": span[0],
            "end": span[1],
            "mention": text[slice(*span)].strip(),
            "fragments": 1,
        }
        if not old or old._replace(**place) != old:
            edits |= place
    return edits


def _check_untouched(cells: Mapping[str, str], old: Present | None, labels: set[str]) -> None:
    """Refuse a correction that was typed over the present annotation, where it would be lost."""
    label, link = (old.label, old.link) if old else ("", None)
    if cells.get("label") in labels - {label}:
        raise _Refused("the column label shows the present annotation. Put the new one into new_label.")
    if (shown := parse_link(cells.get("link"), label)) and shown.link != link:
        raise _Refused("the column link shows the present annotation. Put the new one into new_link.")


def _fix(verdict: Verdict, document: Row, annotations: Sequence[Present], text: str, labels: set[str]) -> Fix:
    old, cells = _old(verdict.candidate, annotations), verdict.cells
    _check_untouched(cells, old, labels)
    is_suggested = verdict.verdict == "accept" and cells.get("suggested_fix", "").lower() == "remove"
    if is_suggested and any(map(cells.get, EDITED)):
        raise _Refused("it accepts a removal, but also has new values. Make the verdict edit or remove.")
    if is_suggested or verdict.verdict == "remove":
        if not old:
            raise _Refused("there is no annotation here to remove. To leave the place bare, write reject.")
        return Fix([verdict.line], document, old, None)
    if verdict.verdict == "edit" and not verdict.is_edited:
        raise _Refused(f"its verdict is edit, but none of {', '.join(EDITED)} was changed.")
    if not (edits := _edits(verdict, old, text, labels)):
        raise _Refused(f"it changes nothing. Fill in one of {', '.join(EDITED)}, or write remove or reject.")
    return Fix([verdict.line], document, old, edits)


def _conflict(lines: Sequence[int], others: Sequence[int], why: str) -> Iterator[tuple[int, str]]:
    yield lines[0], f"it conflicts with row {others[0]}: {why}"
    yield others[0], f"it conflicts with row {lines[0]}: {why}"


def _merged(fixes: Sequence[Fix], problems: list[tuple[int, str]]) -> list[Fix]:
    """Make one fix of those of one document that are about the same annotation or the same new span."""
    merged: dict[object, Fix] = {}
    for fix in fixes:
        edits = fix.edits or {}
        first = merged.setdefault(fix.old or (edits["start"], edits["end"]), fix)
        if first is fix:
            continue
        earlier = first.edits or {}
        if (first.edits is None) != (fix.edits is None) or earlier | edits != edits | earlier:
            problems += _conflict(fix.lines, first.lines, "they change one annotation in different ways.")
        else:
            first.lines += fix.lines
            earlier |= edits
    return list(merged.values())


def _collisions(fixes: Sequence[Fix], annotations: Sequence[Present]) -> Iterator[tuple[int, str]]:
    """Find fixes of one document whose results overlap each other, or repeat an annotation that stays."""
    placed = [(fix, new) for fix in fixes if (new := fix.new) and {"start", "label"} & set(fix.edits or ())]
    fixed = {fix.old for fix in fixes}
    staying = [one for one in annotations if one not in fixed and not one.is_part]
    overlapping: list[Fix] = []
    for (fix, new), (other_fix, other) in combinations(placed, 2):
        are_moved = all("start" in (one.edits or ()) for one in (fix, other_fix))
        if are_moved and new.label == other.label and new.start < other.end and other.start < new.end:
            yield from _conflict(fix.lines, other_fix.lines, "their new spans overlap.")
            overlapping += fix, other_fix
    for fix, new in (pair for pair in placed if pair[0] not in overlapping):
        others = [*staying, *(one.new for one in fixes if one is not fix)]
        if any(one and (one.start, one.end, one.label) == (new.start, new.end, new.label) for one in others):
            yield fix.lines[0], f"{new.start}-{new.end} would be annotated twice as {new.label}."


def _contradictions(verdicts: Sequence[Verdict]) -> Iterator[tuple[int, str]]:
    rejected = {row.candidate: row.line for row in verdicts if row.verdict == "reject"}
    for row in verdicts:
        if row.verdict not in (None, "reject") and row.candidate in rejected:
            yield from _conflict([row.line], [rejected[row.candidate]], "only one rejects the candidate.")


def find_fixes(
    scoped: ScopedWarehouse, corpora: Sequence[str], path: Path, verdicts: Sequence[Verdict]
) -> list[Fix]:
    """The changes that a sheet asks for in these corpora, in the order of its rows."""
    asked = [row for row in verdicts if row.verdict not in (None, "reject")]
    scoped.table("asked", "document varchar", [(row.candidate.document,) for row in asked])
    documents: dict[str, list[Row]] = {}
    sql = f"from ({ids.HASHED_DOCUMENTS}) semi join asked using (document) where corpus in $corpora"
    for row in scoped.rows(sql, corpora=corpora):
        documents.setdefault(row["document"], []).append(row)
    annotations = ids.annotations_of(
        scoped, (one["document_key"] for own in documents.values() for one in own)
    )
    texts = full_texts(scoped, "raw.documents", annotations)
    sql = "select distinct label from scope_mentions where corpus = $corpus"
    labels = {corpus: set(scoped.column(sql, corpus=corpus)) for corpus in corpora}

    problems = list(_contradictions(verdicts))
    by_document: dict[int, list[Fix]] = {}
    for verdict in asked:
        try:
            key = (document := _document(verdict, documents, corpora))["document_key"]
            fix = _fix(verdict, document, annotations[key], texts[key], labels[document["corpus"]])
            by_document.setdefault(key, []).append(fix)
        except _Refused as refusal:
            problems.append((verdict.line, str(refusal)))
    fixes = []
    for key, own in by_document.items():
        fixes += (merged := _merged(own, problems))
        problems += _collisions(merged, annotations[key])
    refuse_rows(path, problems)
    return sorted(fixes, key=lambda fix: fix.lines)
