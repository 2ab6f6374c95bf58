"""The text output of `write`."""

from collections import Counter
from pathlib import Path

from corpusdx._decide import Row, heading, paragraphs, table
from corpusdx._publish.write.documents import REASONS
from corpusdx_ingest._base import counted
from corpusdx_ingest._corpus import MANIFEST

_MOST_NOT_STORED = 10
_MOST_FIXES = 20


def _annotation(side: Row | None) -> str:
    return (
        "{mention} [{span_start}-{span_end}] {label} ".format_map(side) + (side["link"] or "") if side else ""
    )


def _fixes(answer: Row) -> str:
    verdicts = ", ".join(f"{name} {count:,}" for name, count in answer["fixes"]["verdicts"].items())
    rows = [
        {"row": fix["rows"][0], "document_id": fix["document_id"], "change": fix["change"]}
        | {side: _annotation(fix[side]) for side in ("old", "new")}
        for fix in answer["fixes"]["applied"]
    ]
    kept = answer["rejections"]
    remembered = f" Added {counted(kept['added'], 'rejection')} to {kept['file']}." if kept else ""
    return paragraphs([f"Verdicts: {verdicts}.{remembered}", table("Fixes", rows, _MOST_FIXES)])


def describe_write(answer: Row) -> str:
    splits = [{key: row[key] for key in ("file", "documents", "annotations")} for row in answer["splits"]]
    reasons = Counter(row["reason"] for row in answer["left_out"])
    left_out = [{"documents": count, "reason": REASONS[reason]} for reason, count in reasons.items()]
    changes = [{"annotations": row["annotations"], "change": row["description"]} for row in answer["changes"]]
    losses = [
        {"how many": counted(row["count"], row["unit"].removesuffix("s")), "loss": row["description"]}
        for row in answer["losses"]
    ]
    not_stored = [{key: row[key] for key in ("corpus", "files", "message")} for row in answer["not_stored"]]
    options = answer["options"]
    return paragraphs(
        [
            table(heading(f"Wrote {options['to']} to {answer['folder']}", answer), splits),
            table("Documents left out", left_out),
            table("Annotations changed", changes),
            _fixes(answer) if answer["fixes"] else "",
            table(f"Lost in {options['to']}", losses),
            table("In the sources, but never stored", not_stored, _MOST_NOT_STORED),
            f"{Path(answer['folder'], MANIFEST)} lists the sources, and each document left out or changed.",
        ]
    )
