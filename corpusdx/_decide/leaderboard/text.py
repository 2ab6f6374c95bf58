"""A leaderboard as text, Markdown or LaTeX."""

import re

from corpusdx._base import to_table
from corpusdx._decide.printing import SHOWN, figure, heading, paragraphs, table
from corpusdx._decide.scoped_warehouse import Row

_LATEX = {
    **{sign: f"\\{sign}" for sign in "&%$#_{}"},
    **{"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "±": r"$\pm$"},
    **{"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "[": "{[}", "]": "{]}"},
}


def _latex(text: object) -> str:
    return "".join(_LATEX.get(sign, sign) for sign in str(text))


def _markdown(text: object) -> str:
    return re.sub(r"[\\`*_\[\]<>|&~$#]", r"\\\g<0>", str(text))


def _with_rank(value: float | None, rank: int | None) -> str:
    return figure(value) if rank is None else f"{figure(value)} ({rank})"


def _rows(board: Row, measure: str) -> list[Row]:
    name = "score" if measure == "mrr" or measure.startswith("accuracy") else "F1"
    rows = []
    for one in board["systems"]:
        row = {"rank": one["rank"], "system": one["system"], "runs": one["runs"]}
        if name == "F1":
            row |= {"precision": figure(one["precision_mean"]), "recall": figure(one["recall_mean"])}
        row[name] = figure(one["f1_mean"]) + (
            "" if one["f1_stdev"] is None else f" ± {figure(one['f1_stdev'])}"
        )
        row["95% interval"] = " to ".join(map(figure, one["f1_interval"] or [None]))
        row["beats next"] = {True: "not surely", False: "yes", None: ""}[one["tied_with_next"]]
        row[f"unleaked {name} (rank)"] = _with_rank(one["unleaked_f1_mean"], one["unleaked_rank"])
        row["unseen recall (rank)"] = _with_rank(one["unseen_recall_mean"], one["unseen_rank"])
        if any(other["uncontained_rank"] for other in board["systems"]):
            row[f"uncontained {name} (rank)"] = _with_rank(
                one["uncontained_f1_mean"], one["uncontained_rank"]
            )
        rows.append(row)
    return rows


def _notes(board: Row) -> list[str]:
    notes = [
        f"Strings are grounded by this rule: {one['rule']}. The gold's own reach {figure(one['ceiling'])}."
        for one in board["grounding"]
    ]
    if unlabelled := [one["system"] for one in board["systems"] if not one["compares_labels"]]:
        notes.append(f"Compared without labels: {', '.join(unlabelled)}.")
    counts = board["mentions"]
    return [
        *notes,
        f"Of {sum(counts.values()):,} gold mentions, every run finds {counts['all']:,} "
        f"and none finds {counts['none']:,}.",
    ]


def _as_markdown(title: str, rows: list[Row], notes: list[str]) -> str:
    lines = [
        f"| {' | '.join(map(_markdown, cells))} |" for cells in (rows[0], *(row.values() for row in rows))
    ]
    lines.insert(1, "|" + "".join("---|" if name == "system" else "---:|" for name in rows[0]))
    return paragraphs([f"**{_markdown(title)}**", "\n".join(lines), _markdown(" ".join(notes))])


def _as_latex(title: str, rows: list[Row], notes: list[str]) -> str:
    header, *lines = (
        " & ".join(map(_latex, cells)) + r" \\" for cells in (rows[0], *(row.values() for row in rows))
    )
    columns = "".join("l" if name == "system" else "r" for name in rows[0])
    return "\n".join(
        [
            r"\begin{table*}",
            r"\centering\small",
            rf"\caption{{{_latex(' '.join([f'{title}.', *notes]))}}}",
            rf"\begin{{tabular}}{{{columns}}}",
            *(r"\hline", header, r"\hline", *lines, r"\hline"),
            r"\end{tabular}",
            r"\end{table*}",
        ]
    )


def describe_leaderboard(answer: Row, form: str = "text") -> str:
    parts = []
    for board in answer["boards"]:
        title = heading(
            f"{board['bundle']}, {board['documents']:,} documents, by {answer['measure']}", answer
        )
        rows, notes = _rows(board, answer["measure"]), _notes(board)
        if form == "text":
            parts += [f"{title}\n{to_table(rows)}", "\n".join(notes)]
            parts.append(table("Mentions that no run finds", board["found_by_none"], SHOWN))
        else:
            parts.append((_as_latex if form == "latex" else _as_markdown)(title, rows, notes))
    return paragraphs(parts)
