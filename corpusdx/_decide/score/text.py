"""The text output of `score`."""

from corpusdx._decide.printing import SHOWN, figure, heading, paragraphs, table
from corpusdx._decide.scoped_warehouse import Row
from corpusdx._decide.score.measures import MEASURES, SEMEVAL


def _get(row: Row | None, measure: str, key: str) -> float | None:
    return row[measure][key] if row and row.get(measure) else None


def _interval(ends: list[float] | None) -> str:
    return " to ".join(map(figure, ends)) if ends else "n/a"


def _totals(answer: Row, measures: tuple[str, ...]) -> list[Row]:
    rows = []
    for measure in filter(answer.get, measures):
        scores = answer[measure]
        row = {
            "measure": measure,
            **{key: scores[key] for key in ("gold", "predicted", "precision", "recall", "f1")},
        }
        row["95% of f1"] = _interval(scores["f1_interval"])
        if answer["dictionary"]:
            row["dictionary f1"] = _get(answer["dictionary"], measure, "f1")
        if answer["grounding"]:
            row["ceiling f1"] = _get(answer["grounding"]["ceiling"], measure, "f1")
        rows.append(row)
    return rows


def _breakdown(answer: Row, name: str, figure_name: str, *shown: str) -> list[Row]:
    """The rows of `by_<name>`, with the other systems' span figure beside this one's."""
    rows = []
    for part in answer[f"by_{name}"]:
        row = {key: part[key] for key in (name, *shown)} | {"gold": part["span"]["gold"]}
        if name == "label":
            row["span precision"] = part["span"]["precision"]
        row |= {f"{m} {figure_name}": _get(part, m, figure_name) for m in ("span", "span_link") if answer[m]}
        for system in filter(answer.get, ("versus", "dictionary")):
            parts = answer[system][f"by_{name}"]
            same = next((p for p in parts if all(p[key] == part[key] for key in (name, *shown))), None)
            row[f"{system} span {figure_name}"] = _get(same, "span", figure_name)
        rows.append(row)
    return rows


def _versus(answer: Row) -> str:
    other = answer["versus"]
    rows = [
        {
            "measure": measure,
            "f1": answer[measure]["f1"],
            "versus f1": other[measure]["f1"],
            "difference": difference["f1"],
            "95% of difference": _interval(difference["f1_interval"]),
            "p": difference["p_value"],
        }
        for measure, difference in other["difference"].items()
        if difference
    ]
    return table(f"Versus {other['predictions']['path']}", rows)


def _unscored(account: Row) -> str:
    lists = {
        "missing_documents": "gold documents counted as misses",
        "unknown_documents": "unknown documents",
        "different_texts": "documents with another text",
    }
    said = [f"{words}: {len(account[key]):,}" for key, words in lists.items() if account[key]]
    return f"Not scored in {account['path']}: {'; '.join(said)}." if said else ""


def _how(answer: Row) -> str:
    said = [f"Read as {answer['predictions']['read_as']}."]
    if not answer["compares_labels"]:
        said.append("Spans are compared without labels.")
    if grounding := answer["grounding"]:
        said.append(
            f"Strings are grounded by this rule: {grounding['rule']}. Strings: {grounding['strings']:,}; "
            f"found nowhere in the text: {grounding['found_nowhere']:,}. "
            "The ceiling is that of the gold's own strings."
        )
    if not answer["span_link"]:
        said.append("Links are not scored: the gold or the predictions have none.")
    return "\n".join(said)


def _ranked(ranked: Row | None) -> str:
    if not ranked:
        return ""
    names = ["mentions", *(key for key in ranked if f"{key}_interval" in ranked)]
    parts = [{"stratum": "all", **ranked}, *ranked["by_stratum"]]
    return table("Ranked candidates", [{key: part[key] for key in ("stratum", *names)} for part in parts])


def _inventions(answer: Row, kind: str, title: str) -> str:
    rows = [
        {kind: row["value"], "document": row["document_id"]}
        for row in answer["inventions"]
        if row["kind"] == kind
    ]
    return table(f"{title}: {len(rows):,}", rows, SHOWN)


def describe_score(answer: Row) -> str:
    what = f"{answer['predictions']['path']} on {answer['bundle']}, {answer['documents']:,} documents"
    train = " + ".join(answer["train"])
    leakage = _breakdown(answer, "leakage", "f1", "documents")
    is_leaked = any(row["leakage"] == "leaked" and row["documents"] for row in leakage)
    return paragraphs(
        [
            table(heading(what, answer), _totals(answer, MEASURES[: -len(SEMEVAL)])),
            _ranked(answer["ranked"]),
            _how(answer),
            *(_unscored(system["predictions"]) for system in (answer, answer["versus"]) if system),
            _versus(answer) if answer["versus"] else "",
            table(f"By novelty against {train}", _breakdown(answer, "stratum", "recall")),
            table("By label", _breakdown(answer, "label", "recall")) if answer["by_label"][1:] else "",
            table("By branch", _breakdown(answer, "branch", "recall", "branch_name"), SHOWN),
            table(f"Without and with a match in {train}", leakage) if is_leaked else "",
            f"No document has a match in {train}." if train and not is_leaked else "",
            table(
                "Without and with the documents that a pile of training text contains",
                _breakdown(answer, "contamination", "f1", "documents"),
            ),
            table("The schemes of SemEval 2013", _totals(answer, SEMEVAL)),
            table("Outcomes (--errors FILE writes each error in its context)", [answer["outcomes"]]),
            table("Wrong links by their distance from the right concept", answer["link_distances"], SHOWN),
            _inventions(answer, "string", "Strings that stand nowhere in their document"),
            _inventions(answer, "identifier", "Identifiers that no loaded terminology has"),
        ]
    )
