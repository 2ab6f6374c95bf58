"""The text output of `review`."""

from collections import Counter

from corpusdx._decide import Row, paragraphs, table
from corpusdx_ingest._base import counted


def describe_review(answer: Row) -> str:
    rows = answer["candidates"]
    suggested = Counter(row["kind"] for row in rows if row["suggested_fix"])
    kinds = [
        {"kind": kind, "candidates": count, "with a suggested fix": suggested[kind]}
        for kind, count in Counter(row["kind"] for row in rows).most_common()
    ]
    return paragraphs(
        [
            f"Wrote {counted(len(rows), 'candidate')} of {answer['corpus']} to {answer['sheet']}.",
            table("", kinds),
            f"Passed over, as they were rejected: {answer['rejected']:,}." if answer["rejected"] else "",
            f"The audit has {answer['further']:,} more; -n 0 writes all." if answer["further"] else "",
            "Fill in the column verdict with accept, reject, edit or remove. "
            "Then give the sheet to `corpusdx write --fixes`."
            if rows
            else "",
        ]
    )
