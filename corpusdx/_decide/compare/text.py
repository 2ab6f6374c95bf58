"""The text output of `compare`."""

from textwrap import shorten

from corpusdx._decide.facets import DISTRIBUTIONS, SETS
from corpusdx._decide.printing import SHOWN, account, heading, paragraphs, percent, table
from corpusdx._decide.scoped_warehouse import Row, some

_EXPLAINED = 3
"""The number of top candidates whose gaps are printed."""
_NOT_USABLE = {
    "in_test": "with a match in the test data",
    "in_base": "already in the base",
    "repeated": "repeated within the added data",
}


def _lacks(candidate: Row) -> str:
    rows = []
    if candidate["concepts"] and (uncovered := candidate["concepts"]["uncovered"]):
        names = [shorten(row["name"] or "", 40, placeholder="") or row["identifier"] for row in uncovered[:4]]
        rows.append(
            {"facet": "concepts", "what it lacks most": f"{len(uncovered):,} uncovered: {some(names, 3)}"}
        )
    for facet in DISTRIBUTIONS:
        for gap in candidate[facet]["gaps"][:2] if candidate[facet] else ():
            shares = f"{percent(gap['share'])}, the target {percent(gap['target_share'])}"
            rows.append({"facet": facet, "what it lacks most": f"{gap['name']}: {shares}"})
    return table(candidate["bundle"], rows)


def describe_fit(answer: Row) -> str:
    target, ranking = answer["target"], answer["ranking"]
    known = [facet for facet in (*SETS, *DISTRIBUTIONS) if any(candidate[facet] for candidate in ranking)]
    counts = ("rank", "bundle", "documents", *(() if target["kind"] == "concepts" else ("shared_documents",)))
    by = answer["ranked_by"]
    rows = [
        {key: candidate[key] for key in counts}
        | {facet: candidate[facet] and float(candidate[facet]["coverage"]) for facet in known}
        | (
            {f"{by} at equal size": candidate[by] and candidate[by]["coverage_at_equal_size"]}
            if by in SETS
            else {}
        )
        for candidate in ranking
    ]
    name = {
        "concepts": "{concepts:,} concepts",
        "pmids": "{documents:,} articles",
        "bundle": "{bundle}",
        "texts": "{documents:,} texts",
    }
    what = f"Coverage of {name[target['kind']].format_map(target)}, ranked by {by}"
    what += " at equal size" * answer["equal_size"]
    unresolved = [{"line": row["line"], "id": row["id"]} for row in target["unresolved"]]
    return paragraphs(
        [
            table(heading(what, answer), rows),
            account(target, "ids"),
            *map(_lacks, ranking[:_EXPLAINED]),
            table(f"Ids that resolve to nothing: {len(unresolved):,}", unresolved, SHOWN),
        ]
    )


def describe_add(answer: Row) -> str:
    base, added, test = (" + ".join(answer[side]) for side in ("base", "added", "test"))
    documents = answer["documents"]
    what = (
        f"Adding {added} to {base}: {documents['usable']:,} of {documents['added']:,} documents can be used"
    )
    gains = [
        {"": facet, **{key: gain[key] for key in ("before", "new", "new_in_test")}}
        | {"such as": some([value["name"] or value["value"] for value in gain["values"]], 3)}
        for facet in ("concepts", "strings", "branches")
        if (gain := answer[facet])
    ]
    shown = ("corpus", "split", "document_id", "reason", "match_bundle", "match_document_id")
    leave_out = [{key: row[key] for key in shown} for row in answer["leave_out"]]
    lost = [f"{count:,} {_NOT_USABLE[why]}" for why, count in answer["not_usable"].items() if count]
    in_base = len(answer["already_in_base"])
    return paragraphs(
        [
            table(heading(what, answer), gains),
            f"Cannot be used: {'; '.join(lost)}." if lost else "",
            table(f"Annotations of {test} by novelty", answer["strata"]),
            table("Changes of stratum", answer["stratum_changes"]),
            table(f"Leave out, for a match in {test}: {len(leave_out):,}", leave_out, SHOWN),
            f"Added documents with a match of any kind in {base}: {in_base:,}." if in_base else "",
        ]
    )


def _change(row: Row) -> Row:
    latest = row["new"] or row["old"]
    what = f"altered {', '.join(row['altered'])}" if row["altered"] else row["change"]
    return {"split": latest["split"], "document_id": latest["document_id"], "change": what}


def _annotation(side: Row | None) -> str:
    if side is None:
        return ""
    return "{mention} [{span_start}-{span_end}] {label} ".format_map(side) + (side["link"] or "")


def describe_releases(answer: Row) -> str:
    columns = ("old", "new", "unchanged", "added", "removed", "altered")
    totals = [
        {"": name, **{key: counts[key] for key in columns}}
        | {"altered in": ", ".join(f"{what} {n:,}" for what, n in counts.get("altered_in", {}).items() if n)}
        for name in ("documents", "annotations", "links")
        if (counts := answer[name])
    ]
    annotations = [
        _change(row) | {side: _annotation(row[side]) for side in ("old", "new")}
        for row in answer["annotation_changes"]
    ]
    concepts = answer["concepts"] or {}
    return paragraphs(
        [
            table(heading(f"From {answer['old']} to {answer['new']}", answer), totals),
            "\n".join(f"Concepts {how}: {len(ids):,} ({some(ids)})." for how, ids in concepts.items() if ids),
            table("Documents", [_change(row) for row in answer["document_changes"]], SHOWN),
            table("Annotations", annotations, SHOWN),
        ]
    )
