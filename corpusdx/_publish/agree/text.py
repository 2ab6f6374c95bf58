"""The text output of `agree`."""

from collections import Counter
from pathlib import Path

from corpusdx._decide import SHOWN, Row, figure, heading, paragraphs, table
from corpusdx._publish.agree.measures import MEASURES
from corpusdx_ingest._base import counted
from corpusdx_ingest._corpus import MANIFEST


def _figures(row: Row, answer: Row) -> Row:
    cells = {}
    for measure, name in MEASURES.items():
        if answer[measure]:
            own = row[measure] or {}
            ends = " [{:.2f}, {:.2f}]".format(*own["interval"]) if own.get("interval") else ""
            cells[measure] = figure(own.get(name)) + ends
    return cells


def _choice(annotations: list[Row]) -> str:
    shown = (" ".join([f"⟦{one['mention']}⟧", one["label"], *one["links"]]) for one in annotations)
    return "; ".join(shown) or "nothing"


def _printable(line: str) -> str:
    return "".join(sign if sign.isprintable() else repr(sign)[1:-1] for sign in line)


def _places(title: str, rows: list[Row]) -> str:
    if not rows:
        return f"{title}: none."
    kinds = ", ".join(f"{kind} {n:,}" for kind, n in Counter(row["kind"] for row in rows).most_common())
    lines = [f"{title}: {len(rows):,} ({kinds})"]
    for row in rows[:SHOWN]:
        lines.append(f"{row['document_id']}, {row['kind']}: {row['context']}")
        lines += [f"    {name}: {_choice(own)}" for name, own in row["annotations"].items()]
    lines += [f"... and {len(rows) - SHOWN:,} more, in --format json"] if rows[SHOWN:] else []
    return "\n".join(map(_printable, lines))


def _majority(written: Row) -> str:
    splits = [{key: row[key] for key in ("file", "documents", "annotations")} for row in written["splits"]]
    losses = [{"count": row["count"], "loss": row["description"]} for row in written["losses"]]
    return paragraphs(
        [
            table(f"Wrote the majority's version to {written['folder']}", splits),
            table("Lost in this format", losses),
            _places(f"Ties, listed in {Path(written['folder'], MANIFEST)}", written["ties"]),
        ]
    )


def describe_agree(answer: Row) -> str:
    what = f"Agreement of {len(answer['annotators'])} annotators on {counted(answer['compared'], 'document')}"
    labels = [
        {"label": row["label"], **_figures(row, answer)}
        for row in (answer | {"label": "(all)"}, *answer["labels"])
    ]
    pairs = [
        {"pair": " and ".join(row["annotators"]), "documents": row["documents"], **_figures(row, answer)}
        for row in answer["pairs"]
    ]
    documents = [{"document_id": row["document_id"], **_figures(row, answer)} for row in answer["documents"]]
    alone = [
        f"{row['documents'] - row['compared']:,} of {row['annotator']}"
        for row in answer["annotators"]
        if row["documents"] > row["compared"]
    ]
    return paragraphs(
        [
            table(heading(what, answer), labels),
            table("Pairs", pairs) if pairs[1:] else "",
            table("Documents, the least agreement first", documents, SHOWN),
            f"Not compared, as no other annotator has them: {', '.join(alone)}." if alone else "",
            _places("Disagreements", answer["disagreements"]),
            _majority(answer["majority"]) if answer["majority"] else "",
        ]
    )
