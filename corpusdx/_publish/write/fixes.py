"""`write --fixes`: applies a review sheet's changes to the annotations that are written, and logs them."""

from collections import Counter
from pathlib import Path

from corpusdx._base import StrPath
from corpusdx._decide import Row, ScopedWarehouse, some
from corpusdx._publish.review.fixes import Fix, find_fixes
from corpusdx._publish.review.ids import Present
from corpusdx._publish.review.rejections import Rejections
from corpusdx._publish.review.sheet import VERDICTS, read_sheet
from corpusdx._publish.write.annotations import Annotations

_COLUMNS = (
    "document_key bigint, number int, old_start int, old_end int, old_label varchar, "
    "new_start int, new_end int, new_label varchar, new_mention varchar, new_link varchar, is_moved boolean"
)
_IS_FIXED = "written.document_key = fixed.document_key and annotation_index = number"
_IS_ITS_PART = """
written.document_key = fixed.document_key and is_part and label = old_label
and span_start >= old_start and span_end <= old_end
"""
_REMOVE = f"delete from written using fixed where new_label is null and {_IS_FIXED}"
# Parts stay as long as an annotation of their label holds them, as after the removal of a duplicate.
_IS_ORPHAN = """
not exists (
    from written as whole
    where
        whole.document_key = written.document_key and not whole.is_part and whole.label = written.label
        and whole.span_start <= written.span_start and whole.span_end >= written.span_end
)
"""
_RELABEL_PARTS = f"""
update written set label = new_label from fixed where new_label <> label and {_IS_ITS_PART} and {_IS_ORPHAN}
"""
_REMOVE_PARTS = f"delete from written using fixed where {_IS_ITS_PART} and {_IS_ORPHAN}"
_ALTER = f"""
update written set
    label = new_label, mention = new_mention, span_start = new_start, span_end = new_end, link = new_link,
    source_link = if(link is not distinct from new_link, source_link, null),
    fragments = if(is_moved, null, fragments), is_aligned = is_aligned or is_moved
from fixed
where new_label is not null and {_IS_FIXED}
"""
_ADD = """
insert into written by name
select
    document_key, 2000000000 + row_number() over (order by new_start, new_end) as annotation_index,
    new_label as label, new_mention as mention, new_start as span_start, new_end as span_end,
    new_link as link, false as is_part, true as is_aligned
from fixed
where number is null
"""


def _stored(fix: Fix) -> tuple[object, ...]:
    old, new = fix.old, fix.new
    return (
        fix.document["document_key"],
        *((old.number, old.start, old.end, old.label) if old else [None] * 4),
        *((new.start, new.end, new.label, new.mention, new.link) if new else [None] * 5),
        "start" in (fix.edits or ()),
    )


def _side(one: Present | None) -> Row | None:
    if one is None:
        return None
    place = {"span_start": one.start, "span_end": one.end}
    return {"mention": one.mention, **place, "label": one.label, "link": one.link}


def _logged(fix: Fix) -> Row:
    return {
        "rows": fix.lines,
        **{key: fix.document[key] for key in ("corpus", "split", "document_id")},
        "change": "removed" if fix.new is None else "altered" if fix.old else "added",
        "old": _side(fix.old),
        "new": _side(fix.new),
    }


class Fixes:
    """A review sheet with verdicts."""

    def __init__(self, sheet: StrPath, project: StrPath | None) -> None:
        self.path = Path(sheet).expanduser()
        self._verdicts = read_sheet(self.path)
        self._rejections = Rejections(project)

    def _warn(self, scoped: ScopedWarehouse, counts: Counter[str | None]) -> None:
        if lines := [row.line for row in self._verdicts if row.is_edited and not row.verdict]:
            message = f"Rows that were edited but have no verdict are not applied: {some(lines, 20)}."
            scoped.warn("edits_without_verdict", message)
        if not any(counts):
            scoped.warn("no_verdicts", f"No row of {self.path} has a verdict. Was the sheet saved?")
        if counts["reject"] and not self._rejections.path:
            message = "Rejected candidates will return. To remember them, set review.rejected in the project."
            scoped.warn("rejections_not_kept", message)

    def apply(self, scoped: ScopedWarehouse, annotations: Annotations) -> Row:
        """Change the annotations of the chosen documents, and return the log."""
        corpora = scoped.column("select distinct corpus from given_splits order by corpus")
        fixes = find_fixes(scoped, corpora, self.path, self._verdicts)
        chosen = set(scoped.column("select document_key from chosen"))
        applied = [fix for fix in fixes if fix.document["document_key"] in chosen]
        others = [fix for fix in fixes if fix.document["document_key"] not in chosen]
        scoped.table("fixed", _COLUMNS, map(_stored, applied))
        annotations.change("fix_removed", _REMOVE)
        annotations.change("fix_altered", _ALTER)
        annotations.change("fix_added", _ADD)
        annotations.change("fix_parts", _RELABEL_PARTS)
        annotations.change("fix_parts", _REMOVE_PARTS)
        counts = Counter(row.verdict for row in self._verdicts)
        self._warn(scoped, counts)
        if lines := [line for fix in others for line in fix.lines]:
            message = f"Rows about documents that are not written are not applied: {some(lines, 20)}."
            scoped.warn("fixes_not_written", message)
        return {
            "verdicts": {verdict: counts[verdict] for verdict in VERDICTS} | {"none": counts[None]},
            "applied": list(map(_logged, applied)),
            "not_written": list(map(_logged, others)),
        }

    def remember_rejections(self) -> Row | None:
        """Add the sheet's rejections to the project's file of them, and say how many were new."""
        added = self._rejections.remember(self._verdicts)
        return {"file": str(self._rejections.path), "added": added} if self._rejections.path else None
