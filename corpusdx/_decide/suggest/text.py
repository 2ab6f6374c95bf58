"""The text output of `suggest`."""

from textwrap import shorten

from corpusdx._decide.printing import account, heading, paragraphs, percent, table
from corpusdx._decide.scoped_warehouse import Row
from corpusdx._decide.suggest.api import FACETS


def _row(pick: Row) -> Row:
    reason = pick["reason"]
    shares = f"{percent(reason['share'])}, the target {percent(reason['target_share'])}"
    why = (
        f"{reason['name']}: {shares}" if reason["share"] < reason["target_share"] else "widens the gaps least"
    )
    keys = ["pmid"] if pick["corpus"] is None else ["corpus", "split", "document_id"]
    keys = ["document_id", "file"] if pick["file"] else keys
    title = shorten(pick["title"] or "", 50, placeholder="...")
    return {"rank": pick["rank"], **{key: pick[key] for key in keys}, "reason": why, "title": title}


def describe_suggest(answer: Row) -> str:
    pool = answer["pool"]
    coverage = [
        {"facet": facet, "before": answer[facet]["coverage_before"], "after": answer[facet]["coverage_after"]}
        for facet in FACETS
        if answer[facet]
    ]
    return paragraphs(
        [
            heading(f"To annotate next for {answer['bundle']}", answer),
            table("", [_row(pick) for pick in answer["suggestions"]]),
            table(f"Coverage of the {'target' if answer['target'] else 'pool'}", coverage),
            f"The pool has {pool['documents']:,}. Left out: {pool['in_test']:,} in a test split, "
            f"{pool['in_bundle']:,} in {answer['bundle']}, {pool['unknown']:,} of which no facet is known.",
            account(pool, "pool ids"),
            account(answer["target"], "target ids"),
        ]
    )
